#include "ui/desktop.h"

#include <QApplication>
#include <QThreadPool>

#include "app/asking/workspace_assistant.h"
#include "app/upkeep/backup/restore.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/workspace/workspace.h"
#include "ui/main_window.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {
namespace {

/// Returns the backup that is to be put in place, if that is why the window closed.
std::shared_ptr<Restoration> runWindow(const Settings& settings, const QStringList& paths,
                                       const QString& notice) {
  const auto lock = lockForWindow(settings.workspace);
  std::shared_ptr<Restoration> restoration;
  WorkspaceAssistant assistant(settings, nullptr);
  MainWindow window(assistant, settings.workspace, settings.runtime);
  QObject::connect(&window, &MainWindow::restorationReady, &window,
                   [&](const std::shared_ptr<Restoration>& ready) {
                     restoration = ready;
                     QApplication::quit();
                   });
  window.show();
  window.open(paths);
  assistant.load();
  if (!notice.isEmpty()) inform(&window, notice);
  QApplication::exec();
  return restoration;
}

}  // namespace

void runDesktop(Settings settings, QStringList paths) {
  settings.workspace = Workspace(settings.workspace).path();
  QString notice;
  while (const auto restoration = runWindow(settings, std::exchange(paths, {}), notice)) {
    QThreadPool::globalInstance()->waitForDone();  // for the last tasks to let go of the workspace
    try {
      notice = restoration->account(restoration->putInPlace());
    } catch (const std::exception& error) {
      notice = error.what();
    }
  }
}

}  // namespace radask::ui
