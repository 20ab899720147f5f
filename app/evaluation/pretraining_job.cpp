#include "app/evaluation/pretraining_job.h"

#include "app/datasets/captions.h"
#include "app/format.h"
#include "app/jobs/measure_text.h"
#include "app/jobs/running_job.h"
#include "app/models/model_files.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "training/options_json.h"
#include "training/trainer.h"

namespace radask {
namespace {

/// An imported checkpoint has no options on its card, and the paper's are the usual ones.
TrainingOptions pretrainingOptionsOf(const Path& model) {
  if (std::filesystem::exists(model / ModelFolder::otherHeadsFile))
    return {.task = TaskKind::Pretraining, .passSize = 8};
  if (!std::filesystem::exists(model / ModelFolder::pretrainingHeadsFile))
    throw Error(
        "The model in {} has no heads for masked words or patches. Score the one that pre-training made.",
        model.string());
  return readJson(model / cardFile,
                  [](const Json& card) { return card.at("training").get<TrainingOptions>(); });
}

TrainingSet validationSetOf(const Dataset& dataset, std::optional<Split> split) {
  TrainingSet set;
  std::vector<PictureRequest> pictures;
  for (const auto& [each, pairs] : dataset.splits) {
    if (split && each != split) continue;
    for (const auto& group : groupByPicture(pairs)) {
      for (const auto index : group) {
        if (!pairs[index].text.isEmpty())
          set.validation.push_back({set.pictures, pairs[index].text.toStdString()});
      }
      pictures.push_back(pairs[group.front()].picture);
      ++set.pictures;
    }
  }
  if (set.validation.empty())
    throw Error("{} has no captions in that split. Choose another, or all.", dataset.name);
  set.loadPicture = [pictures](int index) { return pictures[index].render().picture; };
  for (const auto& keyword : dataset.keywords) set.keywords.insert(keyword.toStdString());
  return set;
}

}  // namespace

JobOrder pretrainingScoreOrder(Workspace& workspace, const EvaluationRequest& request) {
  const auto model = ModelStore(workspace).locate(request.model);
  std::ignore = pretrainingOptionsOf(model);
  const Json stored{{"model", fromPath(model)},
                    {"dataset", locateDataset(workspace, request.dataset)},
                    {"split", request.split ? nameOf(*request.split) : "all"}};
  return {pretrainingScoreJobKind, "Evaluate " + fromPath(model.filename()), stored.dump(), request.runtime};
}

JobReport runPretrainingScoreJob(RunningJob& job) {
  const auto& request = job.request();
  const auto dataset =
      readCaptions(job.workspace(), request.at("dataset").get<QString>(), CaptionUse::Pretraining);
  const auto split = request.at("split").get<QString>();
  const auto model =
      ModelStore(job.workspace()).open(request.at("model").get<QString>(), job.downloadWatcher());
  TrainingRun run{.start = model.folder,
                  .set = validationSetOf(dataset, parseSplit(split)),
                  .options = pretrainingOptionsOf(model.folder.path),
                  .runtime = job.runtime(),
                  .featureCache = toPath(job.folder().path()),
                  .onEncoding = std::bind_front(&RunningJob::progress, &job, "Encoding pictures")};
  run.options.views = run.options.seed = 1;  // so that models of one kind meet the same masks
  const auto measures = validate(run);

  JobReport report{{{"job", job.id()}, {"dataset", dataset.name}, {"split", split}, {"model", model.name}},
                   fmt::format("{} on {} ({}): {}", model.name, dataset.name, split, textOf(measures))};
  report.record.update(measures);
  return report;
}

}  // namespace radask
