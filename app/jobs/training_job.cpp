#include "app/jobs/training_job.h"

#include "app/format.h"
#include "app/jobs/job_store.h"
#include "app/jobs/preset.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"

namespace radask {
namespace {

Json presetFor(const TrainingRequest& request) {
  const QString usual = request.from.isEmpty() ? "starter" : "fine-tune";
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
  const Json identity{data.picturesHash, run.start.config.imageEncoder, run.start.config.patchPooling,
                      rememberedSha256(run.start.imageEncoder.file, workspace.folder("cache/checksums")),
                      nameOf(run.runtime.precision)};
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

TrainedModel trainAsRequested(Workspace& workspace, std::int64_t job, int threads,
                              const TrainingWatcher& watcher) {
  JobStore jobs(workspace);
  ModelStore models(workspace);
  const auto request = Json::parse(jobs.find(job).request.toStdString());
  const auto& preset = request["preset"];
  TrainedModel trained{request["name"].get<QString>()};
  models.requireFreeName(trained.name);

  std::vector<Dataset> datasets;
  for (const auto& path : request["datasets"]) datasets.push_back(readDataset(path.get<QString>()));
  std::optional<StoredModel> parent;
  if (request.contains("from")) parent = models.open(request["from"].get<QString>(), watcher.onDownload);
  TrainingRun run{
      .start = parent ? parent->folder : untrainedModelOf(preset, models, watcher.onDownload),
      .options = trainingOptionsOf(preset),
      .runtime = settle({request["device"].get<Device>(), request["precision"].get<Precision>(), threads}),
      .checkpoint = toPath(jobs.folder(job).filePath("checkpoint.safetensors"))};

  const auto data = assembleTrainingData(datasets, run.start.answers,
                                         std::bind_front(watcher.onPreparing, "Reading pictures"));
  watcher.onData(data);
  run.set = data.set;
  run.start.answers = data.answers;
  run.start.config.answers = static_cast<int>(data.answers.size());
  run.featureCache = featureCacheFor(run, data, workspace);
  run.onEncoding = std::bind_front(watcher.onPreparing, "Encoding pictures");
  run.onStep = [&](const TrainingProgress& progress) {
    if (progress.step % 20 == 0) jobs.setStep(job, progress.step);
    watcher.onStep(progress);
  };

  models.add(trained.name, [&](const Path& folder) {
    trained.result = train(run, folder);
    auto card = cardOf(run, data, trained.result);
    card["training"] = preset["training"];
    if (parent) card.update({{"parent", parent->name}, {"parentHash", parent->hash}});
    return card;
  });
  jobs.setStep(job, trained.result.steps);
  std::filesystem::remove(run.checkpoint);
  return trained;
}

}  // namespace

std::int64_t addTrainingJob(Workspace& workspace, const TrainingRequest& request) {
  const ModelStore models(workspace);
  models.requireFreeName(request.name);
  std::ignore = settle(request.runtime);
  Json stored{{"name", request.name},
              {"preset", presetFor(request)},
              {"device", request.runtime.device},
              {"precision", request.runtime.precision}};
  for (const auto& path : request.datasets) stored["datasets"].push_back(QFileInfo(path).absoluteFilePath());
  if (!request.from.isEmpty()) stored["from"] = fromPath(models.locate(request.from));
  return JobStore(workspace).add("train", QString::fromStdString(stored.dump()));
}

TrainedModel runTrainingJob(Workspace& workspace, std::int64_t job, int threads,
                            const TrainingWatcher& watcher) {
  TrainedModel trained;
  JobStore(workspace).run(job, [&] { trained = trainAsRequested(workspace, job, threads, watcher); });
  return trained;
}

}  // namespace radask
