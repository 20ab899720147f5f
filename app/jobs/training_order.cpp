#include "app/jobs/training_order.h"

#include "app/datasets/training_data.h"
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

Json presetFor(const TrainingRequest& request) {
  const QString usual = request.settings.value("task") == "retrieval" ? "search"
                        : request.from.isEmpty()                      ? "starter"
                                                                      : "quick";
  auto preset = readPreset(request.preset.isEmpty() ? usual : request.preset);
  if (!request.imageEncoderFolder.isEmpty())
    useEncoderFolder(preset, "imageEncoder", request.imageEncoderFolder);
  if (!request.textEncoderFolder.isEmpty())
    useEncoderFolder(preset, "textEncoder", request.textEncoderFolder);
  const Json known = TrainingOptions();
  for (const auto& [option, text] : request.settings.asKeyValueRange()) {
    const auto key = option.toStdString();
    if (!known.contains(key)) throw Error("There is no training option \"{}\".", option);
    preset["training"][key] = valueFor(option, text, known[key]);
  }
  if (request.epochs) preset["training"]["epochs"] = *request.epochs;
  if (request.minutes) preset["training"]["minutes"] = *request.minutes;
  if (request.seed) preset["training"]["seed"] = *request.seed;
  trainingOptionsOf(preset).check();
  return preset;
}

}  // namespace

std::string checkedRequest(Workspace& workspace, const TrainingRequest& request) {
  Json stored{{"name", request.name}, {"preset", presetFor(request)}, {"thenCompare", request.thenCompare}};
  if (!request.from.isEmpty()) stored["from"] = fromPath(ModelStore(workspace).locate(request.from));
  const auto task = trainingOptionsOf(stored["preset"]).task;
  if (task == TaskKind::Retrieval && request.thenCompare)
    throw Error("--compare compares answers. Score search with radask evaluate --task retrieval.");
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
  for (const auto* forSearchHeads : {"task", "randomNegatives"}) settings.remove(forSearchHeads);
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
