#include "app/evaluation/evaluation_job.h"

#include "app/evaluation/exam_jobs.h"
#include "app/format.h"
#include "app/models/model_store.h"
#include "app/paths.h"

namespace radask {
namespace {

std::string line(const QString& label, const Tally& tally) {
  if (tally.questions == 0) return {};
  const auto [low, high] = tally.interval();
  return fmt::format("\n  {:<16}{:5.1f}%  of {:<6} 95% interval {:.1f} to {:.1f}", label,
                     100 * tally.accuracy().value(), tally.questions, 100 * low, 100 * high);
}

void addExpertCategories(JobReport& report, const Evaluation& result) {
  if (result.expertCategories.empty()) return;
  report.text += "\nWith yes/no questions apart, as in the MMBERT paper";
  for (const auto& [category, score] : result.expertCategories) {
    report.record["by_category"][category.toStdString()] = {{"questions", score.tally.questions},
                                                            {"accuracy", accuracyRecord(score.tally)},
                                                            {"bleu", score.bleu()}};
    report.text += line(category, score.tally) + fmt::format(", BLEU {:.1f}", 100 * score.bleu());
  }
  if (result.router.questions > 0) report.record["router_accuracy"] = accuracyRecord(result.router);
  report.text += line("router", result.router);
}

void addAreas(JobReport& report, const std::map<QString, double>& areas) {
  if (areas.empty()) return;
  double mean = 0;
  for (const auto& [label, area] : areas) mean += area / static_cast<double>(areas.size());
  report.record["auc"] = mean;
  report.text += fmt::format("\n  {:<16}{:5.1f}%  the mean of:", "AUC", 100 * mean);
  for (const auto& [label, area] : areas) {
    report.record["auc_by_label"][label.toStdString()] = area;
    report.text += fmt::format("\n    {:<14}{:5.1f}%", label, 100 * area);
  }
}

}  // namespace

JobOrder evaluationOrder(Workspace& workspace, const EvaluationRequest& request) {
  const auto model = ModelStore(workspace).locate(request.model);
  auto stored = examRequest(workspace, request.dataset, request.split,
                            request.asClasses || isClassifier(model), request.without);
  stored.update({{"model", fromPath(model)}, {"blankPictures", request.blankPictures}});
  return {evaluationJobKind, "Evaluate " + fromPath(model.filename()), stored.dump(), request.runtime};
}

JobReport runEvaluationJob(RunningJob& job) {
  const bool blank = job.request().at("blankPictures").get<bool>();
  const auto exam = examOf(job);
  const auto model =
      ModelStore(job.workspace()).open(job.request().at("model").get<QString>(), job.downloadWatcher());
  const auto result = sit(job, exam, model, blank);
  reportUnreadable(job, result);

  JobReport report{
      {{"job", job.id()},
       {"dataset", exam.dataset},
       {"split", exam.split},
       {"model", model.name},
       {"blank_images", blank},
       {"questions", result.all.questions},
       {"accuracy", accuracyRecord(result.all)},
       {"interval", result.all.interval()},
       {"no_image_baseline", accuracyRecord(result.baseline)},
       {"open", accuracyRecord(result.open)},
       {"closed", accuracyRecord(result.closed)},
       {"bleu", result.bleu},
       {"withheld", result.withheld.questions},
       {"answered_accuracy", accuracyRecord(result.answered)},
       {"withheld_accuracy", accuracyRecord(result.withheld)},
       {"calibration_error", result.reliability.calibrationError},
       {"confident_half_accuracy", accuracyRecord(result.reliability.mostConfidentHalf)},
       {"overlap", overlapRecord(result.overlap)}},
      fmt::format("{} on {} ({}){}", model.name, exam.dataset, exam.split, blank ? ", images blanked" : "")};
  const bool answersQuestions = model.folder.config.purpose == Purpose::Answering;
  addAreas(report, result.areasUnderRoc);
  report.text += line("accuracy", result.all) + line("no-image guess", result.baseline);
  if (answersQuestions) report.text += line("open", result.open) + line("closed", result.closed);
  for (const auto& [category, tally] : result.categories) {
    report.record["categories"][category.toStdString()] = accuracyRecord(tally);
    report.text += line(category, tally);
  }
  if (result.withheld.questions > 0)
    report.text += line("answered", result.answered) + line("withheld", result.withheld);
  report.text += line("confident half", result.reliability.mostConfidentHalf);
  if (answersQuestions) report.text += fmt::format("\n  {:<16}{:5.1f}%", "BLEU", 100 * result.bleu);
  report.text +=
      fmt::format("\n  {:<16}{:6.3f}  expected error", "calibration", result.reliability.calibrationError);
  addExpertCategories(report, result);
  if (const auto overlap = result.overlap.text(model.name, "questions"); !overlap.isEmpty())
    report.text += '\n' + overlap.toStdString();
  return report;
}

}  // namespace radask
