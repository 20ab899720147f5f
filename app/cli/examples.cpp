#include "app/cli/examples.h"

#include <CLI/CLI.hpp>

namespace radask::cli {
namespace {

constexpr std::string_view examples[] = {
    R"(ask scan.dcm "Which organ is shown?" --heatmap map.png)",
    "ask --batch questions.csv --json",
    "history replay 12",
    R"(review queue --questions "Is there an effusion?" --blinded)",
    "review freeze march --modality CT",
    "model compare starter mine corrections.csv",
    "model use mine",
    "train corrections.csv --from starter --name mine",
    "export study-folder",
    "export figure 12 figure.png",
    "jobs resume 3",
    "evaluate questions.csv --model mine",
    "index cases.csv",
    R"(search --text "left pneumothorax")",
    "search --image chest.dcm --captions",
    "bench --size compact --cases answer,explain",
    "inspect scan.dcm --json",
    "import scans/ more.zip",
    "series --modality CT --search chest",
    "pacs save main --host pacs.example.org --port 104 --called ARCHIVE",
    "pacs find --patient-id P12345",
    "backup radask-backup.zip",
    "restore radask-backup.zip --workspace restored",
    "forget P12345 --dry-run",
    "about --json",
};

}  // namespace

void addExamples(CLI::App& app) {
  for (const auto example : examples) {
    auto& command = *app.get_subcommand(std::string(example.substr(0, example.find(' '))));
    const auto earlier = command.get_footer();
    command.footer((earlier.empty() ? "Examples:" : earlier) + "\n  radask " + std::string(example));
  }
  app.footer("Each command has its own help, with examples:\n  radask ask --help");
}

}  // namespace radask::cli
