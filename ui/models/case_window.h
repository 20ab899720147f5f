#pragma once

#include <QDialog>
#include <QFuture>

#include "app/evaluation/comparison.h"
#include "inference/engine/runtime.h"

class QLabel;

namespace radask::ui {

/// One changed case with both models' answers and maps side by side. The arrow keys step through `cases`.
class CaseWindow : public QDialog {
  Q_OBJECT

 public:
  struct Source {
    QString workspaceFolder;
    Runtime runtime;
    std::shared_ptr<const Comparison> comparison;
    std::vector<int> cases;  // indices among its changed ones
  };

  CaseWindow(QWidget* parent, Source source, int first);
  ~CaseWindow() override;

 private:
  struct Models;
  struct Side {
    QLabel* answer;
    QLabel* picture;
  };

  void goTo(int place);

  Source source_;
  std::shared_ptr<Models> models_;  // used on the models' thread only
  int place_ = 0;
  QFuture<void> explaining_;
  std::unique_ptr<QObject> waiting_;  // owns the handlers of that work
  QLabel* question_;
  QLabel* details_;
  std::array<Side, 2> sides_{};
};

}  // namespace radask::ui
