#pragma once

#include <QTimer>

#include "app/jobs/job_store.h"
#include "ui/when_done.h"

namespace radask::ui {

/// The window's view of the workspace's jobs, whichever process runs them. No call waits.
class JobMonitor : public QObject {
  Q_OBJECT

 public:
  using OrderMaker = std::function<JobOrder(Workspace&)>;

  JobMonitor(QString workspaceFolder, const Runtime& runtime, QObject* parent);
  ~JobMonitor() override;

  [[nodiscard]] const QString& workspaceFolder() const { return workspaceFolder_; }
  /// What the window was started with. Its jobs run so too.
  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  /// Oldest first, as of a moment ago.
  [[nodiscard]] const std::vector<Job>& jobs() const { return jobs_; }
  /// Null if it is not among them.
  [[nodiscard]] const Job* find(std::int64_t id) const;

  /// Queues the order, which is made on another thread. Neither handler runs once `owner` is gone.
  void submit(OrderMaker makeOrder, QObject* owner, std::function<void(std::int64_t job)> queued,
              FailureHandler fail);
  void cancel(std::int64_t id, QObject* owner, FailureHandler fail);
  void resume(std::int64_t id, QObject* owner, FailureHandler fail);
  void remove(std::int64_t id, QObject* owner, FailureHandler fail);

 Q_SIGNALS:
  void changed();
  /// In whatever way, while the window was open.
  void ended(const radask::Job& job);

 private:
  void steer(std::function<void(Workspace&)> action, QObject* owner, FailureHandler fail);
  void poll();
  void update(std::vector<Job> jobs);

  QString workspaceFolder_;
  Runtime runtime_;
  std::vector<Job> jobs_;
  bool hasPolled_ = false;
  QFuture<std::vector<Job>> polling_;
  QTimer nextPoll_;
};

}  // namespace radask::ui
