#include <CLI/CLI.hpp>

#include <QMessageBox>

#include "app/cli/settings_options.h"
#include "app/cli/text_option.h"
#include "ui/application.h"
#include "ui/desktop.h"

int main(int argc, char** argv) {
  using namespace radask;
  Settings settings;
  QStringList paths;
  CLI::App options("View radiology images and ask questions about them. For research use only.",
                   "radask-desktop");
  options.set_version_flag("--version", RADASK_VERSION);
  cli::addTexts(options, "PATH", paths, "Images, folders, DICOMDIRs or zips to import and open");
  cli::addSettingsOptions(options, settings);
  try {
    options.parse(argc, argv);  // before Qt looks for a display, so that --help needs none
  } catch (const CLI::ParseError& error) {
    return options.exit(error) == 0 ? 0 : 2;
  }

  const ui::Application application(argv);
  try {
    ui::runDesktop(settings, paths);
  } catch (const std::exception& error) {
    qCritical("%s", error.what());
    QMessageBox message(QMessageBox::Critical, "radask", error.what());
    message.setTextFormat(Qt::PlainText);
    message.exec();
    return 1;
  }
}
