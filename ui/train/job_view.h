#pragma once

#include <QWidget>

#include "app/jobs/training_curves.h"
#include "ui/jobs/job_monitor.h"

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace radask::ui {

class LinePlot;
class SampleView;

/// One job: its state, curves and log, and the buttons that steer it.
class JobView : public QWidget {
  Q_OBJECT

 public:
  explicit JobView(JobMonitor& monitor);

  void setJob(std::int64_t job);
  [[nodiscard]] bool hasJob() const { return monitor_.find(job_) != nullptr; }

 Q_SIGNALS:
  void resultRequested(const radask::Job& job);
  void failed(const QString& cause);

 private:
  void refresh();
  void readLog();
  void readSamples();
  void plot();
  void append(const std::vector<JobLogEntry>& entries);

  JobMonitor& monitor_;
  std::int64_t job_ = 0;
  std::int64_t lastEntry_ = 0;
  std::unique_ptr<QObject> reading_;  // owns the reads of this job's log
  TrainingCurves curves_;
  QLabel* state_;
  QLabel* trouble_;
  QProgressBar* bar_;
  QPushButton* stop_;
  QPushButton* resume_;
  QPushButton* result_;
  QPushButton* delete_;
  LinePlot* loss_;
  LinePlot* accuracy_;
  SampleView* samples_;
  QWidget* samplesArea_;
  QPlainTextEdit* log_;
};

}  // namespace radask::ui
