#pragma once

#include <QWidget>

#include "ui/jobs/job_monitor.h"

namespace radask::ui {

class ComparePanel;
class ModelList;

/// The models with their cards on the left, and a comparison of two on the right.
class ModelsPage : public QWidget {
  Q_OBJECT

 public:
  explicit ModelsPage(JobMonitor& monitor);

  /// Whether this page has anything to show of the job.
  static bool showsResultOf(const Job& job);
  /// Shows a comparison, or the model that a training job made and the comparison that followed.
  void showResultOf(const Job& job);

 Q_SIGNALS:
  void activeChanged();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  JobMonitor& monitor_;
  ModelList* models_;
  ComparePanel* comparing_;
  QString chosen_;
};

}  // namespace radask::ui
