#pragma once

#include <QLineEdit>

namespace radask::ui {

/// A line for an answer, completed from those that the workspace and its active model know.
class AnswerField : public QLineEdit {
  Q_OBJECT

 public:
  AnswerField(QString workspaceFolder, const QString& name, const QString& placeholder);

 protected:
  bool event(QEvent* event) override;

 private:
  void loadCompletions();

  QString workspaceFolder_;
};

}  // namespace radask::ui
