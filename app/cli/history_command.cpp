#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/asking/answer_log.h"
#include "app/cli/answer_output.h"
#include "app/cli/commands.h"
#include "app/workspace/workspace.h"

namespace radask::cli {

void addHistoryCommand(CLI::App& app, Context& context) {
  app.add_subcommand("history", "List the recorded answers, oldest first")->callback([&context] {
    Workspace workspace(context.settings.workspace);
    std::vector<Record> records;
    for (const auto& answer : AnswerLog(workspace).answers()) records.push_back(toRecord(answer));
    if (records.empty()) context.console.note("No answers are recorded yet.");
    context.console.table(records, {"id", "asked_at", "question", "answer", "confidence", "model", "image"});
  });
}

}  // namespace radask::cli
