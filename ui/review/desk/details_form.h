#pragma once

#include <QWidget>

#include "app/review/verdict.h"

class QComboBox;
class QPlainTextEdit;

namespace radask::ui {

class AnswerField;

/// A failure's right answer, cause and note.
class DetailsForm : public QWidget {
  Q_OBJECT

 public:
  /// Its keys work while the focus is in `scope` and not in a text field.
  DetailsForm(QString workspaceFolder, QWidget& scope);

  void setOpinion(const Opinion& opinion);
  /// `opinion` with what the form says.
  [[nodiscard]] Opinion fill(Opinion opinion) const;

 Q_SIGNALS:
  /// Enter was pressed on a right answer.
  void corrected();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void addKey(QWidget& scope, const QString& text, Qt::Key key, const std::function<void()>& run);
  void offerCauses(const QStringList& causes);

  QString workspaceFolder_;
  AnswerField* rightAnswer_;
  QComboBox* cause_;
  QPlainTextEdit* note_;
};

}  // namespace radask::ui
