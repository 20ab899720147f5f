#include "ui/widgets/dialogs.h"

#include <QMessageBox>
#include <QPushButton>

namespace radask::ui {
namespace {

QMessageBox* plainMessage(QWidget* parent, const QString& text, QMessageBox::StandardButton button) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "radask", {}, button, parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  return box;
}

}  // namespace

void choosePaths(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& use) {
  auto* dialog = new QFileDialog(parent, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(mode);
  dialog->setOption(QFileDialog::ReadOnly);
  QObject::connect(dialog, &QFileDialog::filesSelected, parent, use);
  dialog->open();
}

void chooseNewFile(QWidget* parent, const QString& title, const QString& suggestedName,
                   const std::function<void(const QString&)>& use) {
  auto* dialog = new QFileDialog(parent, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
  dialog->selectFile(suggestedName);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, use);
  dialog->open();
}

void confirm(QWidget* parent, const QString& question, const QString& verb,
             const std::function<void()>& proceed) {
  auto* box = plainMessage(parent, question, QMessageBox::Cancel);
  QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent, proceed);
  box->setDefaultButton(QMessageBox::Cancel);
  box->open();
}

void inform(QWidget* parent, const QString& message, const QString& details) {
  auto* box = plainMessage(parent, message, QMessageBox::Ok);
  box->setDetailedText(details);
  box->open();
}

}  // namespace radask::ui
