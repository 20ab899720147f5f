#pragma once

#include <QDialog>

class QFormLayout;
class QLineEdit;

namespace radask::ui {

/// Imports an exported model or a checkpoint. It stays open on a failure, so that a field can be mended.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  ImportDialog(QWidget* parent, const QString& workspaceFolder, const QString& file);

 Q_SIGNALS:
  void imported(const QString& name);

 private:
  QLineEdit* addPathField(const QString& label, bool isFolder);

  QFormLayout* form_;
};

}  // namespace radask::ui
