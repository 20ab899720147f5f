#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/review_command.h"
#include "app/format.h"
#include "app/or_null.h"
#include "app/review/analysis/agreement.h"
#include "app/review/analysis/analysis.h"
#include "app/review/review_store.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void print(const Console& console, const QString& chart, const Group& group, Record more = Record::object()) {
  const Tally& tally = group.tally;
  const auto [low, high] = tally.interval();
  Record record{{"chart", chart},
                {"label", group.label},
                {"count", tally.right},
                {"of", tally.questions},
                {"value", orNull(tally.accuracy())},
                {"interval", {low, high}}};
  auto text =
      fmt::format("  {:<44} {:5.1f}%  {:>6} of {:<6} 95% interval {:.1f} to {:.1f}", group.label.simplified(),
                  100 * tally.accuracy().value_or(0), tally.right, tally.questions, 100 * low, 100 * high);
  if (group.meanConfidence) more["mean_confidence"] = *group.meanConfidence;
  record.update(more);
  console.result(record, text);
}

void runReport(const Filter& filter, std::size_t mostGroups, Context& context) {
  const auto& console = context.console;
  Workspace workspace(context.settings.workspace);
  Ledger ledger;
  ledger.update(workspace);
  const auto analysis = analyse(ledger, filter, mostGroups);
  if (analysis.all.questions == 0) return console.note("No answer has such a verdict yet.");
  const auto heading = [&](const QString& text) {
    if (!console.json) console.result({}, text.toStdString());
  };
  heading("Accuracy");
  print(console, "accuracy", {"all", analysis.all},
        {{"unbiased", analysis.isUnbiased()},
         {"unanswerable", analysis.unanswerable},
         {"disputed", analysis.disputed},
         {"written", analysis.written}});
  if (analysis.random.questions > 0)
    print(console, "accuracy", {"picked at random", analysis.random}, {{"unbiased", true}});
  heading(analysis.caveat());
  for (const auto& [chart, groups] : analysis.charts) {
    heading('\n' + chartTitles(chart));
    for (const auto& group : groups) print(console, chartNames(chart), group);
  }
}

void runAgreement(bool listsDisagreements, Context& context) {
  Workspace workspace(context.settings.workspace);
  Ledger ledger;
  ledger.update(workspace);
  std::vector<Record> records;
  if (listsDisagreements) {
    for (const auto* entry : ledger.disputed()) {
      const auto reviewed = ReviewStore(workspace).read(entry->caseId);
      records.push_back({{"image", reviewed.subject.picture.path},
                         {"question", reviewed.subject.question},
                         {"model_answer", reviewed.subject.answer()},
                         {"verdicts", reviewed.describeVerdicts().join("; ")}});
    }
    if (records.empty()) context.console.note("There is no disagreement to settle.");
    return context.console.table(records, {"question", "model_answer", "verdicts", "image"});
  }
  for (const auto& [first, second, verdicts, firstAnswers] : agreements(ledger)) {
    records.push_back({{"reviewer", first},
                       {"other_reviewer", second},
                       {"cases", verdicts.cases()},
                       {"agreed", verdicts.agreed()},
                       {"kappa", orNull(verdicts.kappa())},
                       {"blinded_cases", firstAnswers.cases()},
                       {"blinded_kappa", orNull(firstAnswers.kappa())}});
  }
  if (records.empty()) context.console.note("No two reviewers have judged the same case yet.");
  context.console.table(
      records, {"reviewer", "other_reviewer", "cases", "agreed", "kappa", "blinded_cases", "blinded_kappa"});
}

}  // namespace

void addReviewReportCommands(CLI::App& review, Context& context) {
  auto filter = std::make_shared<Filter>();
  auto mostGroups = std::make_shared<int>(20);
  auto& report = *review.add_subcommand("report", "Show where the model fails");
  report.add_option("--top", *mostGroups, "The largest groups to show in each chart")
      ->capture_default_str()
      ->check(CLI::Range(2, 1'000'000));
  addFilterOptions(report, *filter);
  report.callback([=, &context] { runReport(*filter, *mostGroups, context); });

  auto& agreement = *review.add_subcommand("agreement", "Show how far reviewers agree");
  const auto* lists = agreement.add_flag("--disagreements", "List the cases to settle instead");
  agreement.callback([lists, &context] { runAgreement(lists->count() > 0, context); });
}

}  // namespace radask::cli
