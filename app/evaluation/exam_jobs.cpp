#include "app/evaluation/exam_jobs.h"

#include "app/asking/answerer.h"
#include "app/datasets/classes.h"
#include "app/datasets/holding_out.h"
#include "app/format.h"
#include "app/models/scores.h"
#include "app/or_null.h"
#include "inference/error.h"

namespace radask {
namespace {

Exam examIn(Workspace& workspace, const nlohmann::json& request) {
  const auto source = request.at("dataset").get<QString>();
  auto dataset =
      request.value("asClasses", false) ? readClasses(workspace, source) : readDataset(workspace, source);
  for (const auto& category : request.value("without", std::vector<QString>())) {
    if (leaveOut(dataset, category) == 0)
      throw Error("{} has no questions of the category \"{}\".", dataset.name, category);
    dataset.name += " without " + category;
  }
  return Exam::of(dataset, parseSplit(request.at("split").get<QString>()));
}

}  // namespace

nlohmann::json examRequest(Workspace& workspace, const QString& dataset, std::optional<Split> split,
                           bool asClasses, const QStringList& without) {
  nlohmann::json request{{"dataset", locateDataset(workspace, dataset)},
                         {"split", split ? nameOf(*split) : "all"},
                         {"asClasses", asClasses},
                         {"without", without}};
  std::ignore = examIn(workspace, request);
  return request;
}

bool isClassifier(const Path& model) { return ModelFolder::read(model).config.purpose != Purpose::Answering; }

Exam examOf(const RunningJob& job) { return examIn(job.workspace(), job.request()); }

Evaluation sit(RunningJob& job, const Exam& exam, const StoredModel& model, bool blankPictures) {
  Answerer answerer(model, job.runtime());
  auto evaluation =
      evaluate(answerer, exam, blankPictures,
               std::bind_front(&RunningJob::progress, &job, fmt::format("Asking {}", model.name)));
  job.setStep(evaluation.all.questions);
  const bool isTheModelsOwn = !blankPictures && job.runtime().precision != Precision::Int8;
  if (isTheModelsOwn && evaluation.failures.empty()) {
    Scores(job.workspace())
        .record(model.hash,
                {exam.dataset, exam.split, evaluation.all, evaluation.baseline, evaluation.overlap.same});
  }
  return evaluation;
}

void reportUnreadable(RunningJob& job, const Evaluation& evaluation) {
  for (const auto& [image, cause] : evaluation.failures)
    job.reportFailedItem({{"image", image}}, cause.toStdString());
}

nlohmann::ordered_json accuracyRecord(const Tally& tally) { return orNull(tally.accuracy()); }

nlohmann::ordered_json overlapRecord(const OverlapCounts& overlap) {
  return {{"same_picture", overlap.same}, {"same_study", overlap.near}, {"complete", overlap.complete}};
}

}  // namespace radask
