#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/train/planner.h"

namespace radask::ui {

/// What a training run would do and cost, or why it cannot start.
class PlanView : public QWidget {
  Q_OBJECT

 public:
  explicit PlanView(QString workspaceFolder);

  /// Plans anew, unless only the name has changed.
  void setRequest(const TrainingRequest& request);
  /// Plans anew if the last plan failed, as its cause may have been mended.
  void retry();

 Q_SIGNALS:
  void trainableChanged(bool trainable);

 private:
  void clear(const QString& message, const char* role);
  void plan();
  void show(const TrainingPlan& plan);
  void add(const QString& heading, const QString& text, const char* role = "");

  QString workspaceFolder_;
  std::optional<TrainingRequest> request_;
  std::unique_ptr<Planner> planner_;
  bool hasFailed_ = false;
  QTimer settled_;
  QWidget* content_ = nullptr;
};

}  // namespace radask::ui
