#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;

namespace radask::ui {

/// Where a question is typed, or picked from suggestions.
class QuestionBox : public QWidget {
  Q_OBJECT

 public:
  QuestionBox();

  /// Without an image a question is refused, and kept for later.
  void setHasImage(bool hasImage);
  void startTyping();

 Q_SIGNALS:
  void asked(const QString& question);

 private:
  bool submit(const QString& question);

  QLineEdit* input_;
  QLabel* refusal_;
  bool hasImage_ = false;
};

}  // namespace radask::ui
