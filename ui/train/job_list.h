#pragma once

#include <QTreeWidget>

#include "ui/jobs/job_monitor.h"

namespace radask::ui {

/// The latest jobs of every kind, newest first.
class JobList : public QTreeWidget {
  Q_OBJECT

 public:
  explicit JobList(JobMonitor& monitor);

  /// The job need not be listed yet.
  void choose(std::int64_t job);

 Q_SIGNALS:
  void chosen(std::int64_t job);

 private:
  void refresh();

  JobMonitor& monitor_;
  std::int64_t chosen_ = 0;
};

}  // namespace radask::ui
