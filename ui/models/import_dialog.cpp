#include "ui/models/import_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/models/model_import.h"
#include "app/models/package.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/path_field.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ImportDialog::ImportDialog(QWidget* parent, const QString& workspaceFolder, const QString& file)
    : QDialog(parent), form_(new QFormLayout(this)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Import a model"));
  setMinimumWidth(520);
  auto* about = plainLabel(tr("Reading the file…"));
  auto* name = new QLineEdit;
  name->setObjectName("importName");
  auto* failure = plainLabel({}, "error");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  auto* accept = buttons->addButton(tr("Add the model"), QDialogButtonBox::AcceptRole);
  accept->setEnabled(false);
  form_->addRow(about);
  form_->addRow(tr("Name"), name);
  auto* tokenizer = addPathField(tr("Tokenizer folder"), /*isFolder=*/true);
  auto* answers = addPathField(tr("Answers file"), /*isFolder=*/false);
  tokenizer->setPlaceholderText(tr("Holds vocab.json and merges.txt"));
  answers->setPlaceholderText(tr("One answer a line, if it has an answer head"));
  form_->addRow(failure);
  form_->addRow(buttons);

  const auto ask = [=, this](const std::optional<QString>& packaged) {
    about->setText(
        packaged
            ? tr("This is an exported model. Its checksums will be verified.")
            : tr("This is not an exported model. It can be converted if it is a checkpoint in the format of "
                 "M3AE's or MMBERT's authors. Nothing in it is executed."));
    name->setText(packaged.value_or(QFileInfo(file).completeBaseName()));
    for (auto* field : {tokenizer, answers}) form_->setRowVisible(field, !packaged);
    accept->setEnabled(true);
  };
  whenDone(QtConcurrent::run(&nameInPackage, file), this, ask, [=](const QString& cause) {
    about->clear();
    failure->setText(cause);
  });

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
    buttons->setEnabled(false);
    failure->clear();
    const ModelImport request{file, name->text().trimmed(), tokenizer->text(), answers->text()};
    whenDone(
        inWorkspace(workspaceFolder,
                    [request](Workspace& workspace) { return importModel(workspace, request); }),
        this,
        [this](const QString& added) {
          Q_EMIT imported(added);
          close();
        },
        [=](const QString& cause) {
          failure->setText(cause);
          buttons->setEnabled(true);
        });
  });
}

QLineEdit* ImportDialog::addPathField(const QString& label, bool isFolder) {
  auto* field = pathField(label, isFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
  form_->addRow(label, field);
  form_->setRowVisible(field, false);
  return field;
}

}  // namespace radask::ui
