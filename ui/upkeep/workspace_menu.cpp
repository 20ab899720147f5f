#include "ui/upkeep/workspace_menu.h"

#include "app/upkeep/backup/backup.h"
#include "app/upkeep/backup/restore.h"
#include "ui/review/dialogs/task_dialog.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

WorkspaceMenu::WorkspaceMenu(QString workspaceFolder, QWidget* window)
    : QMenu(tr("Workspace"), window), workspaceFolder_(std::move(workspaceFolder)) {
  addAction(tr("Back up…"), this, [this, window] {
    chooseNewFile(window, tr("Back up the workspace"),
                  QDate::currentDate().toString("'radask-backup-'yyyy-MM-dd'.zip'"),
                  [this](const QString& path) { backUpTo(path); });
  });
  addAction(tr("Restore a backup…"), this, [this, window] {
    choosePaths(window, tr("Restore a backup"), QFileDialog::ExistingFile,
                [this](const QStringList& paths) { offerToRestore(paths.first()); });
  });
  addSeparator();
  addAction(tr("Remove a patient by ID…"), this, &WorkspaceMenu::patientRemovalRequested);
}

void WorkspaceMenu::backUpTo(const QString& path) {
  auto* dialog =
      new TaskDialog(parentWidget(), workspaceFolder_, tr("Back up the workspace"), tr("Try again"));
  dialog->form().addRow(plainLabel(path));
  connect(dialog, &TaskDialog::submitted, this, [this, dialog, path] {
    dialog->run(
        [path](Workspace& workspace, const TaskProgress& progress) {
          return backUp(workspace, path, IfTaken::Overwrite, progress);  // the file dialog has asked
        },
        [this, path](const BackupSummary& summary) {
          inform(
              parentWidget(),
              tr("Wrote %1 (%2).\n\nIt is not de-identified: keep it as safe as the workspace. Studies that "
                 "lie outside the workspace are not in it.")
                  .arg(path, locale().formattedDataSize(summary.bytes, 1)));
        });
  });
  dialog->open();
  Q_EMIT dialog->submitted();
}

void WorkspaceMenu::offerToRestore(const QString& path) {
  auto* dialog =
      new TaskDialog(parentWidget(), workspaceFolder_, tr("Restore a backup"), tr("Restore and reopen"));
  dialog->form().addRow(plainLabel(path, "heading"));
  dialog->form().addRow(
      plainLabel(tr("The backup is checked first, and then takes the place of this workspace. Nothing is "
                    "deleted: the workspace as it is now moves to a folder beside it.")));
  dialog->form().addRow(
      plainLabel(tr("Patients who were removed after the backup was made come back with it."), "muted"));
  connect(dialog, &TaskDialog::submitted, this, [this, dialog, path] {
    dialog->run(
        [path](Workspace& workspace, const TaskProgress& progress) {
          return std::make_shared<Restoration>(path, workspace.path(), IfOccupied::SetAside, progress);
        },
        [this](const std::shared_ptr<Restoration>& restoration) { Q_EMIT restorationReady(restoration); });
  });
  dialog->open();
}

}  // namespace radask::ui
