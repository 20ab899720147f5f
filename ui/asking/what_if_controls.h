#pragma once

#include <optional>

#include <QWidget>

class QLabel;
class QPushButton;

namespace radask::ui {

class Conversation;

/// Hides or keeps the region last drawn on the chosen answer's slice, and tells what the model says then.
class WhatIfControls : public QWidget {
  Q_OBJECT

 public:
  explicit WhatIfControls(Conversation& conversation);

 Q_SIGNALS:
  /// The user has yet to draw one.
  void regionWanted();

 private:
  [[nodiscard]] std::optional<QRectF> drawnRegion() const;
  void tryOut(bool keeps);
  void describe();

  Conversation& conversation_;
  QPushButton *draw_, *hide_, *keep_;
  QLabel* outcome_;
  bool awaitsRegion_ = false;
};

}  // namespace radask::ui
