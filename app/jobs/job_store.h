#pragma once

#include <memory>
#include <vector>

#include <QDir>
#include <QLockFile>

namespace radask {

class Workspace;

struct Job {
  std::int64_t id = 0;
  QString kind;
  QString state;    // running, interrupted, failed or done
  QString request;  // JSON, enough to run it again
  int step = 0;
  QString reason;  // why it failed
};

/// Long work as rows in the workspace. A lock file shows whether a job's process still lives.
class JobStore {
 public:
  explicit JobStore(Workspace& workspace) : workspace_(workspace) {}

  std::int64_t add(const QString& kind, const QString& request);
  [[nodiscard]] std::vector<Job> list() const;
  [[nodiscard]] Job find(std::int64_t id) const;
  [[nodiscard]] QDir folder(std::int64_t id) const;

  /// Runs `work` as the job, and records how it ended. Throws if the job is done or running elsewhere.
  void run(std::int64_t id, const std::function<void()>& work);
  void setStep(std::int64_t id, int step);

 private:
  /// Null if another process holds it.
  [[nodiscard]] std::unique_ptr<QLockFile> tryLock(std::int64_t id) const;

  Workspace& workspace_;
};

}  // namespace radask
