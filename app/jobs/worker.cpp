#include "app/jobs/worker.h"

#include <csignal>

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QProcess>

#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

std::optional<FileLock> lockQueue(const Workspace& workspace, std::chrono::seconds patience = {}) {
  return FileLock::take(workspace.folder("jobs").filePath("queue.lock"), FileLock::Mode::Alone, patience);
}

/// Runs between fork and exec, so that every later thread and process inherits it.
void yieldToOtherPrograms() {
  setpriority(PRIO_PROCESS, 0, 19);
#ifdef Q_OS_LINUX
  const sched_param none{};
  sched_setscheduler(0, SCHED_IDLE, &none);
  // Desktop kernels share the cores between sessions first, and a detached process has its own session.
  const int session = open("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);
  std::ignore = write(session, "19", 2);
#endif
}

void prepare(QProcess& process, const Workspace& workspace, const QStringList& arguments = {}) {
  process.setProgram(workerProgram());
  process.setArguments(QStringList{"--workspace", workspace.path(), "jobs", "work"} + arguments);
  process.setStandardInputFile(QProcess::nullDevice());
  process.setStandardOutputFile(QProcess::nullDevice());
  process.setStandardErrorFile(QProcess::nullDevice());
}

void supervise(Workspace& workspace, std::int64_t id) {
  JobStore jobs(workspace);
  QProcess process;
  prepare(process, workspace, {QString::number(id)});
  const auto errors = jobs.folder(id).filePath("errors.txt");
  process.setStandardErrorFile(errors);
  process.start();
  if (!process.waitForStarted(-1))
    return jobs.end(id, JobState::Failed, "Cannot start " + process.program() + ": " + process.errorString());
  while (!process.waitForFinished(1000)) {
    if (const auto job = jobs.find(id); job.stopping && !job.stallWarning().isEmpty()) {
      process.kill();
      process.waitForFinished(-1);
      return jobs.end(id, JobState::Cancelled, "It had stalled.");
    }
  }
  const bool wasSignalled = process.exitStatus() == QProcess::CrashExit;
  const int code = process.exitCode();
  if (code == 0 || (wasSignalled && (code == SIGKILL || code == SIGTERM))) {
    // One that never claimed its job would be started again and again.
    if (wasSignalled && jobs.nextQueued() == id)
      jobs.end(id, JobState::Interrupted, "Its process was ended.");
  } else if (jobs.find(id).state != JobState::Done) {
    const auto how = wasSignalled ? "crashed with signal" : "ended with status";
    jobs.end(id, JobState::Failed, worded("Its process {} {}. See {}.", how, code, errors));
  }
}

}  // namespace

QString workerProgram() { return QCoreApplication::applicationDirPath() + "/radask"; }

std::int64_t runDetached(Workspace& workspace, const JobOrder& order) {
  const auto id = JobStore(workspace).enqueue(order);
  startWorker(workspace);
  return id;
}

void resumeDetached(Workspace& workspace, std::int64_t job) {
  JobStore(workspace).requeue(job);
  startWorker(workspace);
}

void startWorker(Workspace& workspace) {
  if (!JobStore(workspace).nextQueued() || !lockQueue(workspace)) return;
  QProcess process;
  prepare(process, workspace);
  auto environment = QProcessEnvironment::systemEnvironment();
  // A thread that spins for a displaced partner only keeps it off the core.
  environment.insert("OMP_WAIT_POLICY", "PASSIVE");
  environment.insert("KMP_BLOCKTIME", "0");
  process.setProcessEnvironment(environment);
  process.setUnixProcessParameters(QProcess::UnixProcessFlag::CloseFileDescriptors);
  process.setChildProcessModifier(yieldToOtherPrograms);
  if (!process.startDetached()) throw Error("Cannot start {}: {}.", process.program(), process.errorString());
}

void workOffQueue(Workspace& workspace) {
  const JobStore jobs(workspace);
  // Looks again after letting go, for a job whose sender still saw the lock held and so started no worker.
  while (jobs.nextQueued()) {
    const auto queue = lockQueue(workspace, std::chrono::seconds(1));
    if (!queue) return;
    while (const auto id = jobs.nextQueued()) supervise(workspace, *id);
  }
}

}  // namespace radask
