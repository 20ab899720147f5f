#include "app/jobs/training_job.h"

#include "app/datasets/training_data.h"
#include "app/format.h"
#include "app/jobs/preset.h"
#include "app/jobs/running_job.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"
#include "training/trainer.h"

namespace radask {
namespace {

Json presetFor(const TrainingRequest& request) {
  const QString usual = request.from.isEmpty() ? "starter" : "quick";
  auto preset = readPreset(request.preset.isEmpty() ? usual : request.preset);
  if (!request.imageEncoderFolder.isEmpty())
    useEncoderFolder(preset, "imageEncoder", request.imageEncoderFolder);
  if (!request.textEncoderFolder.isEmpty())
    useEncoderFolder(preset, "textEncoder", request.textEncoderFolder);
  if (request.epochs) preset["training"]["epochs"] = *request.epochs;
  if (request.minutes) preset["training"]["minutes"] = *request.minutes;
  if (request.seed) preset["training"]["seed"] = *request.seed;
  trainingOptionsOf(preset).check();
  return preset;
}

/// Runs on the same pictures and image encoder share their features.
Path featureCacheFor(const TrainingRun& run, const TrainingData& data, const Workspace& workspace) {
  Json identity{data.picturesHash, run.start.config.imageEncoder, run.start.config.patchPooling,
                rememberedSha256(run.start.imageEncoder.file, workspace.folder("cache/checksums")),
                nameOf(run.runtime.precision)};
  if (!run.start.adapters.empty()) identity.push_back(sha256(readFile(run.start.adapters)));
  return toPath(workspace.folder("cache/features/" + QString::fromStdString(sha256(identity.dump()))).path());
}

Json cardOf(const TrainingRun& run, const TrainingData& data, const TrainingResult& result) {
  auto sources = Json::array();
  for (const auto& source : data.sources) {
    sources.push_back({{"name", source.name},
                       {"trainingQuestions", source.training},
                       {"validationQuestions", source.validation},
                       {"picturesLeftOut", source.leftOutPictures}});
  }
  Json card{{"data", sources},
            {"seed", run.options.seed},
            {"steps", result.steps},
            {"epochKept", result.bestEpoch},
            {"trainingSeconds", std::lround(result.seconds)},
            {"device", nameOf(run.runtime.device)},
            {"precision", nameOf(run.runtime.precision)}};
  if (result.validationAccuracy) card["validationAccuracy"] = *result.validationAccuracy;
  return card;
}

std::string accuracyText(std::optional<double> accuracy) {
  return accuracy ? fmt::format(", validation accuracy {:.1f}%", 100 * *accuracy) : "";
}

void describeData(RunningJob& job, const TrainingData& data) {
  for (const auto& [name, training, validation, leftOut] : data.sources) {
    job.note(fmt::format(
        "{}: {} training and {} validation questions{}", name, training, validation,
        leftOut > 0 ? fmt::format("; {} pictures left out for being in a test split", leftOut) : ""));
  }
}

void reportStep(RunningJob& job, const TrainingProgress& progress) {
  job.setStep(progress.step);
  const int stepsBetweenPoints = std::clamp(progress.steps / 100, 1, 50);
  if (progress.endsEpoch || (progress.step - 1) % stepsBetweenPoints == 0) {
    JobReport report{
        {{"job", job.id()}, {"step", progress.step}, {"loss", progress.loss}, {"epoch", progress.epoch}}};
    if (progress.validationAccuracy) report.record["validation_accuracy"] = *progress.validationAccuracy;
    if (progress.endsEpoch) {
      report.text = fmt::format("Epoch {}, step {} of {}: loss {:.3f}{}", progress.epoch, progress.step,
                                progress.steps, progress.loss, accuracyText(progress.validationAccuracy));
    }
    job.report(report);
  }
  job.advance("Training", static_cast<double>(progress.step) / progress.steps);
}

JobReport reportOf(const RunningJob& job, const QString& name, const TrainingResult& result) {
  JobReport report{{{"job", job.id()}, {"step", result.steps}, {"loss", result.loss}, {"model", name}},
                   fmt::format("Saved {0} from epoch {1}{2}. To make it active: radask model use \"{0}\"",
                               name, result.bestEpoch, accuracyText(result.validationAccuracy))};
  if (result.validationAccuracy) report.record["validation_accuracy"] = *result.validationAccuracy;
  return report;
}

}  // namespace

JobOrder trainingOrder(Workspace& workspace, const TrainingRequest& request) {
  const ModelStore models(workspace);
  models.requireFreeName(request.name);
  const QString title = "Train " + request.name;
  for (const auto& job : JobStore(workspace).list()) {
    if (job.isPending() && job.title == title)
      throw Error("Job {} is making a model \"{}\" already. Choose another name.", job.id, request.name);
  }
  Json stored{{"name", request.name}, {"preset", presetFor(request)}};
  for (const auto& path : request.datasets) stored["datasets"].push_back(locateDataset(workspace, path));
  if (!request.from.isEmpty()) stored["from"] = fromPath(models.locate(request.from));
  return {trainingJobKind, title, stored.dump(), request.runtime};
}

JobReport runTrainingJob(RunningJob& job) {
  ModelStore models(job.workspace());
  const auto& request = job.request();
  const auto& preset = request.at("preset");
  const auto name = request.at("name").get<QString>();
  models.requireFreeName(name);
  job.note(fmt::format("This is job {0}. If it is interrupted: radask jobs resume {0}", job.id()));

  std::vector<Dataset> datasets;
  for (const auto& path : request.at("datasets"))
    datasets.push_back(readDataset(job.workspace(), path.get<QString>()));
  std::optional<StoredModel> parent;
  if (request.contains("from")) parent = models.open(request["from"].get<QString>(), job.downloadWatcher());
  TrainingRun run{.start = parent ? parent->folder : untrainedModelOf(preset, models, job.downloadWatcher()),
                  .options = trainingOptionsOf(preset),
                  .runtime = job.runtime(),
                  .checkpoint = toPath(job.folder().filePath("checkpoint.safetensors")),
                  .borrowedMemory = ModelFolder::read(models.locate("starter")).memory,
                  .ranks = Ranks::ofThisProcess(),
                  .shouldStop = [&] { return job.stopRequested(); }};

  const auto data = assembleTrainingData(datasets, run.start.answers,
                                         std::bind_front(&RunningJob::progress, &job, "Reading pictures"));
  describeData(job, data);
  run.set = data.set;
  run.start.answers = data.answers;
  run.start.config.answers = static_cast<int>(data.answers.size());
  run.featureCache = featureCacheFor(run, data, job.workspace());
  run.onEncoding = std::bind_front(&RunningJob::progress, &job, "Encoding pictures");
  run.onStep = std::bind_front(reportStep, std::ref(job));

  TrainingResult result;
  models.add(name, [&](const Path& folder) {
    result = train(run, folder);
    if (result.stopped) throw JobStopped();
    auto card = cardOf(run, data, result);
    card["training"] = preset["training"];
    if (parent) card.update({{"parent", parent->name}, {"parentHash", parent->hash}});
    return card;
  });
  job.setStep(result.steps);
  return reportOf(job, name, result);
}

}  // namespace radask
