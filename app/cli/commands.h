#pragma once

#include "app/cli/console.h"
#include "app/settings.h"

namespace CLI {
class App;
}

namespace radask::cli {

/// What the global options chose. It is filled in before a command's callback runs.
struct Context {
  Settings settings;
  Console console;
  /// Call before drawing text. Fonts take time to load, which other commands are spared.
  std::function<void()> prepareToDraw;
};

void addAboutCommand(CLI::App& app, Context& context);
void addImportCommand(CLI::App& app, Context& context);
void addAskCommand(CLI::App& app, Context& context);
void addHistoryCommand(CLI::App& app, Context& context);
void addReviewCommand(CLI::App& app, Context& context);
void addModelCommand(CLI::App& app, Context& context);
void addTrainCommand(CLI::App& app, Context& context);
void addExportCommand(CLI::App& app, Context& context);
void addJobsCommand(CLI::App& app, Context& context);
void addEvaluateCommand(CLI::App& app, Context& context);
void addIndexCommand(CLI::App& app, Context& context);
void addSearchCommand(CLI::App& app, Context& context);
void addBenchCommand(CLI::App& app, Context& context);
void addInspectCommand(CLI::App& app, Context& context);
void addSeriesCommand(CLI::App& app, Context& context);
void addPacsCommand(CLI::App& app, Context& context);
void addBackupCommands(CLI::App& app, Context& context);
void addForgetCommand(CLI::App& app, Context& context);

}  // namespace radask::cli
