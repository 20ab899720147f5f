#include "app/evaluation/exam_jobs.h"

#include "app/asking/answerer.h"
#include "app/format.h"
#include "app/models/scores.h"
#include "app/or_null.h"

namespace radask {

nlohmann::json examRequest(Workspace& workspace, const QString& dataset, std::optional<Split> split) {
  std::ignore = Exam::of(readDataset(workspace, dataset), split);
  return {{"dataset", locateDataset(workspace, dataset)}, {"split", split ? nameOf(*split) : "all"}};
}

Exam examOf(const RunningJob& job) {
  const auto& request = job.request();
  return Exam::of(readDataset(job.workspace(), request.at("dataset").get<QString>()),
                  parseSplit(request.at("split").get<QString>()));
}

Evaluation sit(RunningJob& job, const Exam& exam, const StoredModel& model, bool blankPictures) {
  Answerer answerer(model, job.runtime());
  auto evaluation =
      evaluate(answerer, exam, blankPictures,
               std::bind_front(&RunningJob::progress, &job, fmt::format("Asking {}", model.name)));
  job.setStep(evaluation.all.questions);
  if (!blankPictures && evaluation.failures.empty()) {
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
