#include "app/jobs/training_setup.h"

#include <nlohmann/json.hpp>

#include "app/jobs/preset.h"

namespace radask {

TrainingSetup setUpTraining(Workspace& workspace, const nlohmann::json& request, const Runtime& runtime,
                            const DownloadWatcher& onDownload, const std::function<void(double)>& onReading) {
  const ModelStore models(workspace);
  const auto& preset = request.at("preset");
  const auto task = trainingOptionsOf(preset).task;
  const auto datasets = readTrainingSets(workspace, request.at("datasets").get<std::vector<QString>>(), task);

  std::optional<StoredModel> parent;
  BaseModel base;
  if (request.contains("from")) {
    parent = models.open(request["from"].get<QString>(), onDownload);
    base = {parent->name, parent->folder.answers, TrainedPictures::read(parent->folder.path)};
  }
  TrainingRun run{.start = parent ? parent->folder : untrainedModelOf(preset, models, onDownload),
                  .options = trainingOptionsOf(preset),
                  .runtime = runtime,
                  .borrowedMemory = ModelFolder::read(models.locate(starterName)).memory};
  if (preset.value("newSearchHeads", false)) run.start.searchHeads.clear();
  auto data = assembleTrainingData(datasets, std::move(base), onReading, task);
  run.set = data.set;
  run.start.answers = data.answers;
  run.start.config.answers = static_cast<int>(data.answers.size());
  return {std::move(parent), std::move(data), std::move(run)};
}

}  // namespace radask
