#include <clocale>
#include <cstdio>
#include <cstdlib>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <QGuiApplication>

#include "app/cli/commands.h"
#include "app/cli/examples.h"
#include "app/cli/settings_options.h"

int main(int argc, char** argv) {
  using namespace radask::cli;
  int qtArgc = 1;  // Qt would take options of its own out of the command line
  auto application = std::make_unique<QCoreApplication>(qtArgc, argv);
  QCoreApplication::setApplicationName("radask");
  std::setlocale(LC_NUMERIC, "C");

  Context context;
  context.prepareToDraw = [&] {
    application.reset();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");  // a desktop's theme wants its display
    application = std::make_unique<QGuiApplication>(qtArgc, argv);
    std::setlocale(LC_NUMERIC, "C");
  };
  CLI::App app("Ask questions about radiology images. For research use only.", "radask");
  app.set_version_flag("--version", RADASK_VERSION);
  app.require_subcommand(1)->fallthrough();
  addSettingsOptions(app, context.settings);
  app.add_flag("--json", context.console.json, "Print JSON Lines");
  addAskCommand(app, context);
  addHistoryCommand(app, context);
  addReviewCommand(app, context);
  addModelCommand(app, context);
  addTrainCommand(app, context);
  addExportCommand(app, context);
  addJobsCommand(app, context);
  addEvaluateCommand(app, context);
  addIndexCommand(app, context);
  addSearchCommand(app, context);
  addBenchCommand(app, context);
  addInspectCommand(app, context);
  addImportCommand(app, context);
  addSeriesCommand(app, context);
  addPacsCommand(app, context);
  addBackupCommands(app, context);
  addForgetCommand(app, context);
  addAboutCommand(app, context);
  addExamples(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    context.console.fail({}, error.what());
  }
  // Unregistering libtorch's operators would take a fifth of a short command's time.
  std::fflush(nullptr);
  std::quick_exit(context.console.failed() ? 1 : 0);
}
