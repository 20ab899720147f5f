#pragma once

#include <QWidget>

#include "ui/jobs/job_monitor.h"

class QComboBox;
class QLabel;
class QProgressBar;

namespace radask::ui {

class CompareBar;

/// Starts comparisons, and shows one of them: its progress, and then its outcome.
class ComparePanel : public QWidget {
  Q_OBJECT

 public:
  static constexpr std::int64_t none = 0;

  explicit ComparePanel(JobMonitor& monitor);

  [[nodiscard]] CompareBar& bar() const { return *bar_; }
  /// The job need not be listed yet.
  void showJob(std::int64_t job);

 Q_SIGNALS:
  /// An outcome is in view.
  void shown(const QString& newModel);
  void failed(const QString& cause);

 private:
  void start(const QString& oldModel, const QString& newModel, const QString& dataset);
  void listComparisons();
  void refresh();
  void load();

  JobMonitor& monitor_;
  CompareBar* bar_;
  QComboBox* comparisons_;
  QLabel* state_;
  QProgressBar* progress_;
  std::int64_t job_ = none;
  std::unique_ptr<QWidget> outcome_;  // null until the job is done
};

}  // namespace radask::ui
