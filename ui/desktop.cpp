#include "ui/desktop.h"

#include <QApplication>
#include <QThreadPool>

#include "app/asking/workspace_assistant.h"
#include "app/upkeep/backup/restore.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/workspace/workspace.h"
#include "ui/main_window.h"
#include "ui/viewer/canvas.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {
namespace {

/// Why a window closed, if another is to follow it.
struct Reopening {
  std::shared_ptr<Restoration> restoration;  // null if the settings have changed
};

std::optional<Reopening> runWindow(Settings settings, const QStringList& paths, const QString& notice) {
  const auto lock = lockForWindow(settings.workspace);
  settings.runtime = Preferences(settings.workspace).runtime(settings.runtime);
  std::optional<Reopening> reopening;
  const auto reopen = [&](const std::shared_ptr<Restoration>& restoration) {
    reopening = {restoration};
    QApplication::quit();
  };
  WorkspaceAssistant assistant(settings, nullptr);
  MainWindow window(assistant, settings.workspace, settings.runtime);
  QObject::connect(&window, &MainWindow::restorationReady, &window, reopen);
  QObject::connect(&window, &MainWindow::settingsChanged, &window, [&] { reopen(nullptr); });
  window.show();
  window.open(paths);
  assistant.load();
  if (!notice.isEmpty()) inform(&window, notice);
  QApplication::exec();
  return reopening;
}

/// Returns what to tell the user.
QString putInPlace(Restoration& restoration) {
  QThreadPool::globalInstance()->waitForDone();  // for the last tasks to let go of the workspace
  try {
    return restoration.account(restoration.putInPlace());
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

void runDesktop(Settings settings, QStringList paths) {
  Canvas::requireOpenGl();
  settings.workspace = Workspace(settings.workspace).path();
  QString notice;
  while (const auto reopening = runWindow(settings, std::exchange(paths, {}), std::exchange(notice, {}))) {
    if (reopening->restoration) {
      notice = putInPlace(*reopening->restoration);
    } else {
      settings.runtime = {};  // the user's latest word counts, not the options that started the program
    }
  }
}

}  // namespace radask::ui
