#include <nlohmann/json.hpp>

#include "app/cli/overwrite_option.h"
#include "app/cli/review_command.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "app/review/tables/verdict_columns.h"
#include "app/review/tables/verdict_export.h"
#include "app/review/tables/verdict_import.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void runImport(const QString& table, const QString& reviewer, Context& context) {
  auto& console = context.console;
  Workspace workspace(context.settings.workspace);
  const auto result =
      importVerdicts(workspace, table, reviewer, [&](double done) { console.progress("Reading", done); });
  for (const auto& [line, cause] : result.badRows) console.fail({{"row", line}}, cause.toStdString());
  if (!console.json && result.badRows.empty()) return console.result({}, result.summary().toStdString());
  for (const auto& row : result.rows) {
    const auto [subject, history] = ReviewStore(workspace).read(row.caseId);
    auto record = toRecord(subject, *std::ranges::find(history, row.verdictId, &Verdict::id),
                           keptPicture(workspace, subject).path);
    record["status"] = rowStatusNames(row.status);
    console.result(record, {});
  }
  console.note(result.summary().toStdString());
}

void runExport(const QString& file, const ExportOptions& options, Context& context) {
  const auto& console = context.console;
  Workspace workspace(context.settings.workspace);
  if (!file.isEmpty()) {
    const int count = exportVerdicts(workspace, file, options);
    return console.result({{"path", file}, {"verdicts", count}},
                          fmt::format("Wrote {} verdicts to {}.", count, file));
  }
  if (console.json)
    return visitVerdictRecords(workspace, options, [&](const Record& record) { console.result(record, {}); });

  const std::vector<std::string> fields{"verdict", "question", "model_answer", "right_answer",
                                        "cause",   "reviewer", "image"};
  std::vector<Record> records;
  visitVerdictRecords(workspace, options, [&](const Record& record) {
    auto& shown = records.emplace_back();
    for (const auto& field : fields) shown[field] = record[field];
  });
  if (records.empty()) console.note("There are no such verdicts yet.");
  console.table(records, fields);
}

}  // namespace

void addReviewTableCommands(CLI::App& review, Context& context) {
  auto file = std::make_shared<QString>();
  auto reviewer = std::make_shared<QString>();
  auto& in =
      *review.add_subcommand("import", "Add a table's or bundle's verdicts: all, or none if a row is bad");
  addText(in, "TABLE", *file,
          "A research bundle, or columns image, question and verdict, and optionally right_answer, cause, "
          "note and others")
      ->required();
  addText(in, "--reviewer", *reviewer, "For rows that name none; by default the account's name");
  in.callback([=, &context] {
    runImport(*file, reviewer->trimmed().isEmpty() ? usualReviewer() : reviewer->trimmed(), context);
  });

  auto options = std::make_shared<ExportOptions>();
  auto& out = *review.add_subcommand("export", "List the verdicts, or write them to a table");
  addText(out, "FILE", *file, "Ending in .csv, .tsv, .xlsx or .jsonl");
  out.add_flag("--history", options->withHistory, "Add the verdicts that were changed or withdrawn");
  addFilterOptions(out, options->filter);
  out.add_flag("--keep-identity", options->keepsIdentity, "Leave paths, patients and names in");
  const auto requireRoom = addOverwriteFlag(out);
  out.callback([=, &context] {
    requireRoom(*file);
    runExport(*file, *options, context);
  });
}

}  // namespace radask::cli
