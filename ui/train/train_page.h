#pragma once

#include <QWidget>

#include "ui/jobs/job_monitor.h"

class QPushButton;

namespace radask::ui {

class ErrorBanner;
class JobList;
class PlanView;
class TrainingForm;

/// From left to right: what to train, what that would do, and the jobs.
class TrainPage : public QWidget {
  Q_OBJECT

 public:
  explicit TrainPage(JobMonitor& monitor);

  void showJob(std::int64_t job);

 Q_SIGNALS:
  void resultRequested(const radask::Job& job);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* planColumn();
  QWidget* jobColumn();
  void start();
  void updateStartButton();

  JobMonitor& monitor_;
  ErrorBanner* banner_;
  TrainingForm* form_;
  PlanView* plan_;
  QPushButton* start_;
  JobList* jobs_;
  bool isTrainable_ = false;
  bool isStarting_ = false;
};

}  // namespace radask::ui
