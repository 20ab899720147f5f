#include <map>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/studies/importing.h"
#include "app/studies/reports.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct ImportRequest {
  QStringList paths;
  QString reports;
  bool locate = false;
};

const char* nameOf(ImportStatus status) {
  return status == ImportStatus::Added ? "added" : status == ImportStatus::Known ? "known" : "skipped";
}

void print(const ImportResult& result, Console& console) {
  const Record record{{"path", result.path},
                      {"status", nameOf(result.status)},
                      {"reason", result.reason.isEmpty() ? Record() : Record(result.reason)}};
  if (result.failed) {
    console.fail(record, result.reason.toStdString());
  } else if (console.json || result.status == ImportStatus::Skipped) {
    console.result(record, fmt::format("Skipped {}: {}", result.path, result.reason));
  }
}

void importImages(Workspace& workspace, const ImportRequest& request, Console& console) {
  std::map<ImportStatus, int> counts;
  int located = 0;
  importPaths(workspace, request.paths, request.locate ? ImportMode::Locate : ImportMode::Add,
              [&](const ImportBatch& batch) {
                for (const auto& result : batch.results) {
                  print(result, console);
                  ++counts[result.status];
                  located += static_cast<int>(result.located);
                }
                console.progress(fmt::format("{} of {} files", batch.done, batch.total),
                                 batch.done / std::max(1.0, static_cast<double>(batch.total)));
                return true;
              });
  if (console.json) return;
  console.result(
      {}, fmt::format("{} added, {} known{}, {} skipped", counts[ImportStatus::Added],
                      counts[ImportStatus::Known], located > 0 ? fmt::format(" ({} moved)", located) : "",
                      counts[ImportStatus::Skipped]));
}

void importReports(Workspace& workspace, const QString& table, Console& console) {
  int attached = 0;
  for (const auto& [line, problem] : attachReports(workspace, table)) {
    if (!problem.isEmpty()) {
      console.fail({{"path", table}, {"line", line}, {"status", "skipped"}, {"reason", problem}},
                   problem.toStdString());
      continue;
    }
    ++attached;
    if (console.json)
      console.result({{"path", table}, {"line", line}, {"status", "added"}, {"reason", nullptr}}, {});
  }
  if (!console.json) console.result({}, fmt::format("Reports attached: {}", attached));
}

}  // namespace

void addImportCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<ImportRequest>();
  auto* command = app.add_subcommand("import", "Add studies to the workspace; the files stay where they are");
  addTexts(*command, "PATH", request->paths, "Files, folders, DICOMDIRs and zips");
  command->add_flag("--locate", request->locate, "Only look among them for files that have moved");
  addText(*command, "--reports", request->reports, "Attach the column report by accession or study_uid")
      ->type_name("TABLE");
  command->callback([request, &context] {
    if (request->paths.empty() && request->reports.isEmpty()) throw CLI::RequiredError("PATH or --reports");
    Workspace workspace(context.settings.workspace);
    if (!request->paths.empty()) importImages(workspace, *request, context.console);
    if (!request->reports.isEmpty()) importReports(workspace, request->reports, context.console);
  });
}

}  // namespace radask::cli
