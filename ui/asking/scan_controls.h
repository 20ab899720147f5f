#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace radask::ui {

class Conversation;

/// Starts, describes and stops "Ask the series".
class ScanControls : public QWidget {
  Q_OBJECT

 public:
  explicit ScanControls(Conversation& conversation);

 private:
  void showScan();
  void goToHighest();

  Conversation& conversation_;
  QPushButton* start_;
  QWidget* report_;
  QLabel* caption_;
  QLabel* count_;
  QProgressBar* progress_;
  QPushButton* highest_;
  QPushButton* end_;
};

}  // namespace radask::ui
