#include "app/jobs/training_order.h"

#include "app/datasets/training_data.h"
#include "app/jobs/encoder_source.h"
#include "app/jobs/preset.h"
#include "app/paths.h"
#include "app/worded.h"
#include "inference/json_file.h"
#include "training/options_json.h"

namespace radask {
namespace {

/// `text` as a value of the same type as `usual`.
Json valueFor(const QString& option, const QString& text, const Json& usual) {
  if (usual.is_string()) return text.toLower();
  if (usual.is_boolean()) {
    if (text != "true" && text != "false")
      throw Error("{} is \"{}\", but must be true or false.", option, text);
    return text == "true";
  }
  bool isNumber = false;
  Json value = usual.is_number_integer() ? Json(text.toInt(&isNumber)) : Json(text.toDouble(&isNumber));
  if (!isNumber) throw Error("{} is \"{}\", but must be a number such as {}.", option, text, usual.dump());
  return value;
}

QString usualPreset(const QString& task, const std::optional<ModelConfig>& base) {
  if (task == "retrieval") return "search";
  if (task == "classify") return "classify";
  if (task == "pretrain") return base && base->mmbert ? "mmbert-compact" : "m3ae-compact";
  return base ? "quick" : "starter";
}

Json presetFor(const TrainingRequest& request, const std::optional<ModelConfig>& base) {
  const auto task = request.settings.value("task").toLower();
  auto preset = readPreset(request.preset.isEmpty() ? usualPreset(task, base) : request.preset, task);
  if (!request.imageEncoder.isEmpty())
    preset["model"]["imageEncoder"] = encoderSourceFor(request.imageEncoder);
  if (!request.textEncoder.isEmpty()) preset["model"]["textEncoder"] = encoderSourceFor(request.textEncoder);
  const Json known = TrainingOptions();
  for (const auto& [option, text] : request.settings.asKeyValueRange()) {
    const auto key = option.toStdString();
    if (!known.contains(key)) throw Error("There is no training option \"{}\".", option);
    preset["training"][key] = valueFor(option, text, known[key]);
  }
  if (request.epochs) preset["training"]["epochs"] = *request.epochs;
  if (request.epochs || request.settings.contains("epochs")) preset["training"].erase("steps");
  if (request.minutes) preset["training"]["minutes"] = *request.minutes;
  if (request.seed) preset["training"]["seed"] = *request.seed;
  trainingOptionsOf(preset).check();
  return preset;
}

}  // namespace

std::string checkedRequest(Workspace& workspace, const TrainingRequest& request) {
  Json stored{{"name", request.name}, {"thenCompare", request.thenCompare}};
  std::optional<ModelConfig> base;
  if (!request.from.isEmpty()) {
    const auto folder = ModelStore(workspace).locate(request.from);
    stored["from"] = fromPath(folder);
    base = ModelFolder::read(folder).config;
  }
  stored["preset"] = presetFor(request, base);
  const auto task = trainingOptionsOf(stored["preset"]).task;
  if (task != TaskKind::Answering && request.thenCompare)
    throw Error("--compare compares answers. Score this model with radask evaluate --task {}.",
                Json(task).get<std::string>());
  for (const auto& source : request.datasets) stored["datasets"].push_back(locateDataset(workspace, source));
  requireTrainable(readTrainingSets(workspace, {request.datasets.begin(), request.datasets.end()}, task),
                   task);
  return stored.dump();
}

JobOrder trainingOrder(Workspace& workspace, const TrainingRequest& request) {
  ModelStore(workspace).requireFreeName(request.name);
  for (const auto& job : JobStore(workspace).list()) {
    if (job.isPending() && modelMadeBy(job) == request.name)
      throw Error("Job {} is making a model \"{}\" already. Choose another name.", job.id, request.name);
  }
  return {trainingJobKind, "Train " + request.name, checkedRequest(workspace, request), request.runtime};
}

QMap<QString, QString> settingsOfPreset(const QString& preset) {
  const Json options = trainingOptionsOf(readPreset(preset));
  QMap<QString, QString> settings;
  for (const auto& [option, value] : options.items())
    settings[option.c_str()] = value.is_string() ? value.get<QString>() : value.dump().c_str();
  return settings;
}

QString freeModelName(Workspace& workspace) {
  QStringList taken;
  for (const auto& model : ModelStore(workspace).list()) taken << model.name;
  for (const auto& job : JobStore(workspace).list()) taken << modelMadeBy(job);
  for (int number = 1;; ++number) {
    if (auto name = worded("fine-tune-{}", number); !taken.contains(name)) return name;
  }
}

QString modelMadeBy(const Job& job) {
  return job.kind == trainingJobKind ? Json::parse(job.request.toStdString()).value("name", QString())
                                     : QString();
}

}  // namespace radask
