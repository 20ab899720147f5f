#include "app/evaluation/comparison_job.h"

#include <ranges>

#include "app/datasets/bundle_folder.h"
#include "app/datasets/frozen_sets.h"
#include "app/evaluation/exam_jobs.h"
#include "app/format.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "inference/error.h"

namespace radask {

void to_json(nlohmann::json& json, const PictureRequest& picture) {
  json = {{"path", picture.path}, {"frame", picture.frame}, {"window", picture.window}};
  if (picture.layout) json["layout"] = *picture.layout;
}

void from_json(const nlohmann::json& json, PictureRequest& picture) {
  picture = {json.at("path").get<QString>(), json.at("frame").get<QString>(),
             json.at("window").get<QString>()};
  if (json.contains("layout")) picture.layout = json["layout"].get<SideLayout>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, questions, right)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PairedTally, first, second, baseline, fixed, broken)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OverlapCounts, total, same, near, complete)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ComparedModel, name, folder, hash, overlap)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChangedCase, picture, question, expected, answers, fixed, heldOut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, models, dataset, split, all, heldOut, changed)

namespace {

using Record = nlohmann::ordered_json;

Record recordOf(const PairedTally& pair) {
  return {{"questions", pair.first.questions},
          {"fixed", pair.fixed},
          {"broken", pair.broken},
          {"accuracy_a", accuracyRecord(pair.first)},
          {"interval_a", pair.first.interval()},
          {"accuracy_b", accuracyRecord(pair.second)},
          {"interval_b", pair.second.interval()},
          {"no_image_baseline", accuracyRecord(pair.baseline)},
          {"p_value", pair.pValue()}};
}

std::string textOf(const Comparison& comparison, std::string_view heading, const PairedTally& pair) {
  return fmt::format(
      "\n{} cases: {}, {} fixed, {} broken\n  {:<22}  {}\n  {:<22}  {}\n  {:<22}  no-image guess", heading,
      pair.first.questions, pair.fixed, pair.broken, pair.first.text(), comparison.models[0].name,
      pair.second.text(), comparison.models[1].name, pair.baseline.text());
}

JobReport reportOf(const ChangedCase& change) {
  const auto* const word = change.fixed ? "fixed" : "broken";
  return {{{"change", word},
           {"image", change.picture.path},
           {"question", change.question},
           {"right_answer", change.expected},
           {"answer_a", change.answers[0]},
           {"answer_b", change.answers[1]},
           {"held_out", change.heldOut}},
          fmt::format("{:<7}{}  {}  {} -> {}", word, change.picture.path, change.question, change.answers[0],
                      change.answers[1])};
}

JobReport reportOf(std::int64_t job, const Comparison& comparison) {
  const auto& [first, second] = comparison.models;
  JobReport report{{{"job", job},
                    {"a", first.name},
                    {"b", second.name},
                    {"dataset", comparison.dataset},
                    {"split", comparison.split}},
                   fmt::format("{} ({}). {}", comparison.dataset, comparison.split, comparison.verdict())};
  report.record.update(recordOf(comparison.all));
  report.record.update({{"held_out", recordOf(comparison.heldOut)},
                        {"overlap_a", overlapRecord(first.overlap)},
                        {"overlap_b", overlapRecord(second.overlap)},
                        {"verdict", comparison.verdict()},
                        {"warnings", comparison.cautions()}});
  const int heldOut = comparison.heldOut.first.questions;
  if (heldOut > 0) report.text += textOf(comparison, "Held-out", comparison.heldOut);
  if (heldOut < comparison.all.first.questions) report.text += textOf(comparison, "All", comparison.all);
  for (const auto& caution : comparison.cautions()) report.text += '\n' + caution.toStdString();
  return report;
}

}  // namespace

std::optional<Split> splitToCompareOn(Workspace& workspace, const QString& dataset) {
  if (FrozenSets(workspace).contains(dataset) ||
      readDataset(workspace, dataset).questions(Split::Test).empty())
    return {};
  return Split::Test;
}

JobOrder comparisonOrder(Workspace& workspace, const ComparisonRequest& request) {
  auto stored = examRequest(workspace, request.dataset, request.split,
                            isClassifier(ModelStore(workspace).locate(request.models.front())));
  stored["listCases"] = request.listCases;
  QStringList names;
  for (const auto& model : request.models) {
    const auto folder = ModelStore(workspace).locate(model);
    stored["models"].push_back(fromPath(folder));
    names << fromPath(folder.filename());
  }
  const auto dataset = QFileInfo(QDir::cleanPath(stored["dataset"].get<QString>())).fileName();
  return {comparisonJobKind, "Compare " + names.join(" and ") + " on " + dataset, stored.dump(),
          request.runtime};
}

JobReport runComparisonJob(RunningJob& job) {
  const auto& request = job.request();
  const auto exam = examOf(job);
  std::array<ComparedModel, 2> models;
  std::array<Evaluation, 2> evaluations;
  for (const int side : {0, 1}) {
    const auto folder = request.at("models").at(side).get<QString>();
    const auto model = ModelStore(job.workspace()).open(folder, job.downloadWatcher());
    evaluations[side] = sit(job, exam, model, /*blankPictures=*/false);
    models[side] = {model.name, folder, model.hash, evaluations[side].overlap};
  }
  reportUnreadable(job, evaluations[0]);
  const QFileInfo source(request.at("dataset").get<QString>());
  const auto comparison = compare(
      exam, /*published=*/source.isAbsolute() && source.isDir() && !bundle::isBundle(source.filePath()),
      models, evaluations);
  job.log({{{"comparison", nlohmann::json(comparison)}}});
  if (request.at("listCases").get<bool>()) {
    for (const auto& change : comparison.changed) job.report(reportOf(change));
  }
  return reportOf(job.id(), comparison);
}

QString newModelOf(const Job& job) {
  if (job.kind != comparisonJobKind) return {};
  return QFileInfo(nlohmann::json::parse(job.request.toStdString()).at("models").at(1).get<QString>())
      .fileName();
}

Comparison comparisonOf(Workspace& workspace, std::int64_t job) {
  const auto log = JobStore(workspace).log(job);
  for (const auto& entry : log | std::views::reverse) {
    if (entry.record.startsWith(R"({"comparison")"))
      return nlohmann::json::parse(entry.record.toStdString()).at("comparison").get<Comparison>();
  }
  throw Error("Job {} has not compared any models.", job);
}

}  // namespace radask
