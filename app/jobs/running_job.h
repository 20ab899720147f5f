#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include <QElapsedTimer>

#include "app/jobs/job_store.h"
#include "app/json.h"
#include "app/models/hub.h"

namespace radask {

/// Something that a job tells: `record` for programs and `text` for people. Either may be empty.
struct JobReport {
  nlohmann::ordered_json record;
  std::string text;
};

/// For a process that shows the job it runs. The workspace gets all of this too.
struct JobListener {
  std::function<void(const JobProgress&)> onProgress = [](auto&) {};
  std::function<void(const JobReport&)> onReport = [](auto&) {};
  std::function<void(const JobReport&)> onFailedItem = [](auto&) {};
};

/// Unwinds a job that was asked to stop. It is no Error, so that handlers for bad input let it pass.
struct JobStopped {};

class RunningJob;

/// What one kind of job does; it returns the result. It is called again when the job is resumed.
using JobWork = std::function<JobReport(RunningJob&)>;

/// A job as its work sees it. It belongs to the workspace's thread.
class RunningJob {
 public:
  /// `threads` above 0 replaces what the job was ordered with.
  RunningJob(Workspace& workspace, JobClaim claim, int threads = 0, JobListener listener = {});

  /// Does the work, and returns the job as it ended: done, cancelled, or failed with a reason.
  Job run(const JobWork& work);

  [[nodiscard]] std::int64_t id() const { return claim_.id; }
  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const nlohmann::json& request() const { return request_; }
  [[nodiscard]] Runtime runtime() const;
  /// For checkpoints. It is emptied when the job is done.
  [[nodiscard]] QDir folder() const { return store_.folder(id()); }

  /// Call this often: it is cheap, it is the heartbeat, and it throws JobStopped if the job is to stop.
  void progress(std::string_view task, double fraction);
  /// As progress, for work that looks at stopRequested itself so as to save its state first.
  void advance(std::string_view task, double fraction);
  [[nodiscard]] bool stopRequested() const { return stopRequested_; }
  void setStep(int step) { progress_.step = step; }
  [[nodiscard]] DownloadWatcher downloadWatcher();

  void report(const JobReport& report);
  /// As report, but the listener is not told.
  void log(const JobReport& report);
  void note(std::string text) { report({.text = std::move(text)}); }
  /// One item failed, and the work goes on.
  void reportFailedItem(nlohmann::ordered_json item, std::string cause);

 private:
  Workspace& workspace_;
  JobStore store_;
  JobClaim claim_;
  nlohmann::json request_;
  int threads_;
  JobListener listener_;
  JobProgress progress_;
  QElapsedTimer sinceTaskStart_;
  QElapsedTimer sinceHeartbeat_;
  double fractionAtTaskStart_ = 0;
  bool stopRequested_ = false;
};

}  // namespace radask
