#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace radask::ui {

class Imports;

/// An import's progress and outcome, with its skipped files a click away.
class ImportStatusView : public QWidget {
  Q_OBJECT

 public:
  explicit ImportStatusView(Imports& imports);

  /// Paths often hold names, so the list of skipped files cannot be opened meanwhile.
  void setNamesHidden(bool hidden);

 private:
  void showTally();
  void listSkipped();

  Imports& imports_;
  QLabel* summary_;
  QProgressBar* progress_;
  QPushButton* skipped_;
  QPushButton* end_;
};

}  // namespace radask::ui
