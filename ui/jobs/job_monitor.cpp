#include "ui/jobs/job_monitor.h"

#include "app/jobs/worker.h"
#include "ui/studies/change_workspace.h"

namespace radask::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto whileBusy = 500ms;
constexpr auto whileIdle = 2s;  // a command may start a job at any time

}  // namespace

JobMonitor::JobMonitor(QString workspaceFolder, const Runtime& runtime, QObject* parent)
    : QObject(parent), workspaceFolder_(std::move(workspaceFolder)), runtime_(runtime) {
  // int8 cannot train, and its scores are not the model's own.
  if (runtime_.precision == Precision::Int8) runtime_.precision = Precision::Auto;
  nextPoll_.setSingleShot(true);
  nextPoll_.callOnTimeout(this, &JobMonitor::poll);
  nextPoll_.start(whileBusy);
}

JobMonitor::~JobMonitor() {
  try {
    polling_.waitForFinished();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nobody is left to tell
  }
}

const Job* JobMonitor::find(std::int64_t id) const {
  const auto found = std::ranges::lower_bound(jobs_, id, {}, &Job::id);
  return found != jobs_.end() && found->id == id ? &*found : nullptr;
}

void JobMonitor::submit(OrderMaker makeOrder, QObject* owner, std::function<void(std::int64_t)> queued,
                        FailureHandler fail) {
  const auto enqueue = [makeOrder = std::move(makeOrder), runtime = runtime_](Workspace& workspace) {
    auto order = makeOrder(workspace);
    order.runtime = runtime;
    return runDetached(workspace, order);
  };
  const auto announce = [this, queued = std::move(queued)](std::int64_t job) {
    poll();
    queued(job);
  };
  whenDone(inWorkspace(workspaceFolder_, enqueue), owner, announce, std::move(fail));
}

void JobMonitor::cancel(std::int64_t id, QObject* owner, FailureHandler fail) {
  steer([id](Workspace& workspace) { JobStore(workspace).cancel(id); }, owner, std::move(fail));
}

void JobMonitor::resume(std::int64_t id, QObject* owner, FailureHandler fail) {
  steer([id](Workspace& workspace) { resumeDetached(workspace, id); }, owner, std::move(fail));
}

void JobMonitor::remove(std::int64_t id, QObject* owner, FailureHandler fail) {
  steer([id](Workspace& workspace) { JobStore(workspace).remove(id); }, owner, std::move(fail));
}

void JobMonitor::steer(std::function<void(Workspace&)> action, QObject* owner, FailureHandler fail) {
  changeWorkspace(workspaceFolder_, std::move(action), owner, [this] { poll(); }, std::move(fail));
}

void JobMonitor::poll() {
  if (polling_.isRunning()) return;
  nextPoll_.stop();
  polling_ = inWorkspace(workspaceFolder_, [](Workspace& workspace) {
    startWorker(workspace);  // a shutdown may have left jobs queued
    return JobStore(workspace).list();
  });
  whenDone(polling_, this, std::bind_front(&JobMonitor::update, this),
           [this](const QString& /*cause*/) { nextPoll_.start(whileIdle); });
}

void JobMonitor::update(std::vector<Job> jobs) {
  std::vector<Job> justEnded;
  for (const auto& job : jobs) {
    const auto* before = find(job.id);
    if (hasPolled_ && !job.isPending() && (before == nullptr || before->state != job.state))
      justEnded.push_back(job);
  }
  const bool isBusy = std::ranges::any_of(jobs, &Job::isPending);
  const bool differs = isBusy || !justEnded.empty() || jobs.size() != jobs_.size();
  jobs_ = std::move(jobs);
  hasPolled_ = true;
  nextPoll_.start(isBusy ? whileBusy : whileIdle);
  if (differs) Q_EMIT changed();
  for (const auto& job : justEnded) Q_EMIT ended(job);
}

}  // namespace radask::ui
