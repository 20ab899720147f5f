#include <nlohmann/json.hpp>

#include "app/cli/job_running.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/search/index_job.h"
#include "app/search/item_store.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct IndexOptions {
  QStringList sources;
  bool removes = false;
  bool detach = false;
};

void remove(Workspace& workspace, const QStringList& sources, Console& console) {
  for (const auto& source : sources) {
    const int removed = removeFromIndex(workspace, indexedFiles(workspace, source));
    if (removed == 0) {
      console.fail({{"path", source}}, fmt::format("Nothing is indexed from {}.", source));
    } else {
      console.result({{"path", source}, {"removed", removed}},
                     fmt::format("Removed from the index: {}", removed));
    }
  }
}

}  // namespace

void addIndexCommand(CLI::App& app, Context& context) {
  auto options = std::make_shared<IndexOptions>();
  auto& command = *app.add_subcommand("index", "Make images searchable");
  auto* paths = addTexts(
      command, "PATH", options->sources,
      "Images, folders or data sets. Without any: the imported studies, and what other models indexed");
  command
      .add_flag("--remove", options->removes, "Take these paths or sources out of the index; the files stay")
      ->needs(paths);
  addDetachFlag(command, options->detach);
  command.callback([options, &context] {
    Workspace workspace(context.settings.workspace);
    if (options->removes) return remove(workspace, options->sources, context.console);
    startJobs(workspace,
              {indexOrder(workspace, options->sources, context.settings.model, context.settings.runtime)},
              options->detach, context);
  });
}

}  // namespace radask::cli
