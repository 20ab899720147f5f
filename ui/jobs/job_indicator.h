#pragma once

#include <QWidget>

#include "ui/jobs/job_monitor.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace radask::ui {

/// For the status bar: the job that runs, or else how the latest one ended. It never takes the focus.
class JobIndicator : public QWidget {
  Q_OBJECT

 public:
  explicit JobIndicator(JobMonitor& monitor);

 Q_SIGNALS:
  void showRequested(const radask::Job& job);

 private:
  [[nodiscard]] const Job* shownJob() const;
  void refresh();

  JobMonitor& monitor_;
  std::optional<Job> unseen_;
  QLabel* text_;
  QProgressBar* bar_;
  QPushButton* show_;
};

/// A job's state in a few words, such as "Training, about 2 min left".
QString stateText(const Job& job);
/// Visible only while the job runs.
void showProgress(QProgressBar& bar, const Job* job);

}  // namespace radask::ui
