#pragma once

#include <vector>

#include <QDir>

#include "app/jobs/job.h"
#include "app/workspace/file_lock.h"
#include "inference/engine/runtime.h"

namespace radask {

class Workspace;

/// Work that is asked for and checked, but not stored yet.
struct JobOrder {
  QString kind;         // one of those in app/cli/job_running.cpp
  QString title;        // such as "Train mine"
  std::string request;  // a JSON object with absolute paths, as another process may run it
  Runtime runtime;
};

/// The right to run a job. A running job whose claim is gone was interrupted.
struct JobClaim {
  std::int64_t id = 0;
  FileLock lock;
};

/// Long work as rows in the workspace.
class JobStore {
 public:
  explicit JobStore(Workspace& workspace) : workspace_(workspace) {}

  /// Oldest first.
  [[nodiscard]] std::vector<Job> list() const;
  [[nodiscard]] Job find(std::int64_t id) const;
  [[nodiscard]] std::optional<std::int64_t> nextQueued() const;
  /// Holds its checkpoint.
  [[nodiscard]] QDir folder(std::int64_t id) const;
  [[nodiscard]] std::vector<JobLogEntry> log(std::int64_t id, std::int64_t afterEntry = 0) const;

  /// Leaves the job for a worker; see startWorker.
  std::int64_t enqueue(const JobOrder& order);
  /// Queues a job again that ended before it was done.
  void requeue(std::int64_t id);
  /// Asks a running job to stop, and cancels any other that has not ended.
  void cancel(std::int64_t id);
  /// Deletes a job that is not pending, with its checkpoint and log.
  void remove(std::int64_t id);

  /// Adds a job that this process is about to run.
  JobClaim claimNew(const JobOrder& order);
  /// Throws if the job is done or running.
  JobClaim claim(std::int64_t id);
  /// None if the job has left the queue.
  std::optional<JobClaim> claimQueued(std::int64_t id);

  /// Is also the heartbeat. Returns whether the job is asked to stop.
  bool setProgress(std::int64_t id, const JobProgress& progress);
  void addToLog(std::int64_t id, const QString& text, const QString& record = {});
  void end(std::int64_t id, JobState state, const QString& reason, const QString& result = {});

 private:
  [[nodiscard]] std::vector<Job> select(const QString& condition, const QVariantList& values) const;
  [[nodiscard]] std::optional<FileLock> lock(std::int64_t id, std::chrono::seconds patience = {}) const;
  void noteInterruptions() const;

  Workspace& workspace_;
};

}  // namespace radask
