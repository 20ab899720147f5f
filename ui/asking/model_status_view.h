#pragma once

#include <QWidget>

#include "app/asking/assistant.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace radask::ui {

/// Says whether the model is loading, downloading, ready or failed, and offers to retry.
class ModelStatusView : public QWidget {
  Q_OBJECT

 public:
  explicit ModelStatusView(Assistant& assistant);

 private:
  void showStatus(const ModelStatus& status);

  QLabel* state_;
  QLabel* failure_;
  QProgressBar* progress_;
  QPushButton* retry_;
};

}  // namespace radask::ui
