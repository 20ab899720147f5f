#pragma once

#include <QWidget>

#include "inference/models/config.h"

class QGridLayout;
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
  /// Suits the hint and the suggestions to what the model reads.
  void setPurpose(Purpose purpose);
  void startTyping();

 Q_SIGNALS:
  void asked(const QString& question);

 private:
  bool submit(const QString& question);

  QLineEdit* input_;
  QLabel* refusal_;
  QGridLayout* chips_;
  bool hasImage_ = false;
};

}  // namespace radask::ui
