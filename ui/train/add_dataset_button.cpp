#include "ui/train/add_dataset_button.h"

#include <QMenu>

#include "app/datasets/known_datasets.h"
#include "ui/studies/change_workspace.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {

AddDatasetButton::AddDatasetButton(const QString& workspaceFolder) : QPushButton(tr("Add data")) {
  const auto remember = [this, workspaceFolder](const QStringList& paths) {
    changeWorkspace(
        workspaceFolder, [paths](Workspace& workspace) { rememberDataset(workspace, paths.first()); }, this,
        [this, paths] { Q_EMIT added(paths.first()); }, std::bind_front(&AddDatasetButton::failed, this));
  };
  setMenu(new QMenu(this));
  menu()->addAction(tr("A table of questions and answers…"), this, [this, remember] {
    choosePaths(this, tr("A table with the columns image, question and answer"), QFileDialog::ExistingFile,
                remember);
  });
  menu()->addAction(tr("A public data set's folder…"), this, [this, remember] {
    choosePaths(this,
                tr("The folder of a data set such as SLAKE or ROCO, or one with a folder for each class"),
                QFileDialog::Directory, remember);
  });
}

}  // namespace radask::ui
