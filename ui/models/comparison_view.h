#pragma once

#include <QWidget>

#include "app/evaluation/comparison.h"
#include "inference/engine/runtime.h"

namespace radask::ui {

/// A finished comparison: the verdict, its figures, and the cases that were broken and fixed.
class ComparisonView : public QWidget {
  Q_OBJECT

 public:
  ComparisonView(Comparison comparison, QString workspaceFolder, const Runtime& runtime);

 private:
  [[nodiscard]] QWidget* figures() const;
  QWidget* gridOf(bool fixed);

  std::shared_ptr<const Comparison> comparison_;
  QString workspaceFolder_;
  Runtime runtime_;
};

}  // namespace radask::ui
