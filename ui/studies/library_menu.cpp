#include "ui/studies/library_menu.h"

#include "app/studies/reports.h"
#include "app/upkeep/upkeep_lock.h"
#include "ui/studies/imports.h"
#include "ui/studies/in_workspace.h"
#include "ui/studies/study_view.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

NodeKey removeFrom(Workspace& workspace, const NodeKey& key) {
  const auto lock = lockForUpkeep(workspace);
  StudyLibrary library(workspace);
  const auto [level, id] = key;
  if (level == Level::Study) library.removeStudy(id);
  if (level == Level::Series) library.removeSeries(id);
  return key;
}

}  // namespace

LibraryMenu::LibraryMenu(QString workspaceFolder, StudyView& view, Imports& imports)
    : QMenu(tr("Manage"), &view), workspaceFolder_(std::move(workspaceFolder)), view_(view) {
  addAction(tr("Attach reports from a table…"), this, [this] {
    choosePaths(&view_, tr("A table with the columns report, and accession or study_uid"),
                QFileDialog::ExistingFile,
                [this](const QStringList& paths) { attachReportsFrom(paths.front()); });
  });
  addAction(tr("Locate moved files…"), this, [this, &imports] {
    choosePaths(&view_, tr("Where are the files now?"), QFileDialog::Directory,
                [&imports](const QStringList& paths) { imports.start(paths, ImportMode::Locate); });
  });
  addSeparator();
  auto* remove = addCommand(view, {.text = tr("Remove from workspace…"), .key = Qt::Key_Delete},
                            [this] { confirmRemoval(); });
  addAction(remove);
  connect(this, &QMenu::aboutToShow, remove,
          [this, remove] { remove->setEnabled(view_.currentIndex().isValid()); });
  connect(this, &QMenu::aboutToHide, remove, [remove] { remove->setEnabled(true); });  // for its key

  view.setContextMenuPolicy(Qt::CustomContextMenu);
  connect(&view, &QWidget::customContextMenuRequested, this,
          [this](QPoint point) { popup(view_.viewport()->mapToGlobal(point)); });
}

void LibraryMenu::attachReportsFrom(const QString& tablePath) {
  const auto account = [this](const std::vector<ReportResult>& results) {
    QStringList problems;
    for (const auto& [line, problem] : results) {
      if (!problem.isEmpty()) problems << tr("Line %1: %2").arg(line).arg(problem);
    }
    const auto attached = std::ssize(results) - problems.size();
    inform(
        &view_,
        tr("Attached %1 of %2.").arg(attached).arg(counted(std::ssize(results), tr("report"), tr("reports"))),
        problems.join('\n'));
    Q_EMIT libraryChanged();
  };
  whenDone(inWorkspace(workspaceFolder_,
                       [tablePath](Workspace& workspace) { return attachReports(workspace, tablePath); }),
           this, account, [this](const QString& cause) { Q_EMIT failed(cause); });
}

void LibraryMenu::confirmRemoval() {
  const QModelIndex row = view_.currentIndex();
  if (!row.isValid()) return;
  const NodeKey key = view_.studies().keyOf(row);
  if (key.first == Level::Patient) {
    Q_EMIT patientRemovalRequested(key.second);
    return;
  }
  const QString question =
      tr("Remove “%1” from the workspace?\n\nYour files stay where they are, and recorded answers are kept. "
         "To remove those too, remove the patient.");
  confirm(&view_, question.arg(row.data().toString()), tr("Remove"), [this, key] {
    whenDone(
        inWorkspace(workspaceFolder_, [key](Workspace& workspace) { return removeFrom(workspace, key); }),
        this, [this](const NodeKey& /*removed*/) { Q_EMIT libraryChanged(); },
        [this](const QString& cause) { Q_EMIT failed(cause); });
  });
}

}  // namespace radask::ui
