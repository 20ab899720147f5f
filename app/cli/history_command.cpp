#include <ranges>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/asking/answer_log.h"
#include "app/asking/replay.h"
#include "app/cli/answer_output.h"
#include "app/cli/model_loading.h"
#include "app/format.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void list(Workspace& workspace, const Console& console) {
  std::vector<Record> records;
  for (const auto& answer : AnswerLog(workspace).answers()) {
    records.push_back(toRecord(answer));
    if (!console.json && !answer.withheld.isEmpty()) records.back()["answer"] = "(withheld)";
  }
  if (records.empty()) console.note("No answers are recorded yet.");
  console.table(records, {"id", "asked_at", "question", "answer", "confidence", "model", "image"});
}

void printReplay(const Replay& replayed, const Console& console) {
  const auto& [answer, differences, changes] = replayed;
  auto record = toRecord(answer);
  record.update({{"same", differences.isEmpty()},
                 {"differences", std::ranges::to<std::vector>(differences)},
                 {"changes", std::ranges::to<std::vector>(changes)}});
  const QStringList verdict{differences.isEmpty() ? "The same as recorded." : "Not as recorded."};
  console.result(record,
                 fmt::format("{}\n{}", toText(answer), (verdict + differences + changes).join("\n  ")));
}

}  // namespace

void addHistoryCommand(CLI::App& app, Context& context) {
  auto id = std::make_shared<std::optional<std::int64_t>>();
  auto& command =
      *app.add_subcommand("history", "List the recorded answers, oldest first")->require_subcommand(0, 1);
  command.add_subcommand("replay", "Compute a recorded answer again, and report any difference")
      ->add_option("ID", *id, "As in radask history")
      ->required();
  command.callback([id, &context] {
    Workspace workspace(context.settings.workspace);
    if (!*id) return list(workspace, context.console);
    printReplay(replay(workspace, **id, context.settings, downloadWatcher(context.console)), context.console);
  });
}

}  // namespace radask::cli
