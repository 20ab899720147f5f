#include "app/jobs/running_job.h"

#include <QScopeGuard>

#include "app/format.h"
#include "app/paths.h"

namespace radask {
namespace {

QString textOf(const nlohmann::ordered_json& record) {
  if (record.is_null()) return {};
  return QString::fromStdString(record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

QString reasonFor(const std::exception& error) {
  const auto message = QString::fromUtf8(error.what());
  // libtorch words it differently for each device, and has no exception type of its own for the CPU.
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr || message.contains("out of memory") ||
      message.contains("allocate memory")) {
    return "Out of memory. Close other programs and resume, or start again with a smaller batch size.";
  }
  if (message.contains("No space left") || message.contains("disk is full"))
    return "The disk is full. Free some space and resume. " + message;
  return message.section("\nException raised from", 0, 0);  // libtorch appends its call stack
}

/// Holds some disk space back meanwhile, so that even a full disk can be recorded as the reason.
JobReport withSpaceReserved(const QDir& folder, const std::function<JobReport()>& work) {
  const auto reserve = folder.filePath("reserve");
  const auto release = qScopeGuard([&] { QFile::remove(reserve); });
  writeFile(toPath(reserve), std::string(std::size_t{1} << 20U, ' '));
  return work();
}

}  // namespace

RunningJob::RunningJob(Workspace& workspace, JobClaim claim, int threads, JobListener listener)
    : workspace_(workspace),
      store_(workspace),
      claim_(std::move(claim)),
      threads_(threads),
      listener_(std::move(listener)) {
  const auto job = store_.find(id());
  request_ = nlohmann::json::parse(job.request.toStdString());
  progress_ = job.progress;
}

Job RunningJob::run(const JobWork& work) {
  const auto end = [this](JobState state, const QString& reason, const QString& result = {}) {
    store_.setProgress(id(), progress_);
    store_.end(id(), state, reason, result);
  };
  sinceTaskStart_.start();
  sinceHeartbeat_.start();
  try {
    const auto result = withSpaceReserved(folder(), [&] { return work(*this); });
    log(result);
    end(JobState::Done, {}, textOf(result.record));
    folder().removeRecursively();
    listener_.onReport(result);
  } catch (const JobStopped&) {
    end(JobState::Cancelled, {});
  } catch (const std::exception& error) {
    // A download that is stopped fails.
    if (stopRequested_) {
      end(JobState::Cancelled, {});
    } else {
      end(JobState::Failed, reasonFor(error));
    }
  }
  return store_.find(id());
}

Runtime RunningJob::runtime() const {
  return settle({request_.at("device").get<Device>(), request_.at("precision").get<Precision>(),
                 threads_ > 0 ? threads_ : request_.value("threads", 0)});
}

void RunningJob::progress(std::string_view task, double fraction) {
  advance(task, fraction);
  if (stopRequested_) throw JobStopped();
}

void RunningJob::advance(std::string_view task, double fraction) {
  constexpr int heartbeatMs = 500;
  const auto name = QString::fromUtf8(task);
  const bool isNewTask = std::exchange(progress_.task, name) != name;
  if (isNewTask) {
    sinceTaskStart_.start();
    fractionAtTaskStart_ = fraction;
  }
  const double seconds = static_cast<double>(sinceTaskStart_.elapsed()) / 1000;
  const double gained = fraction - fractionAtTaskStart_;
  progress_.fraction = fraction;
  progress_.secondsLeft.reset();
  if (seconds > 2 && gained > 0) progress_.secondsLeft = seconds * (1 - fraction) / gained;
  if (isNewTask || sinceHeartbeat_.hasExpired(heartbeatMs)) {
    stopRequested_ = store_.setProgress(id(), progress_);
    sinceHeartbeat_.start();
  }
  listener_.onProgress(progress_);
}

DownloadWatcher RunningJob::downloadWatcher() {
  return [this](const QString& what, std::int64_t done, std::int64_t total) {
    advance(fmt::format("Downloading {}", what),
            total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0);
    return !stopRequested_;
  };
}

void RunningJob::report(const JobReport& report) {
  log(report);
  listener_.onReport(report);
}

void RunningJob::reportFailedItem(nlohmann::ordered_json item, std::string cause) {
  const JobReport failure{std::move(item), std::move(cause)};
  log(failure);
  listener_.onFailedItem(failure);
}

void RunningJob::log(const JobReport& report) {
  store_.addToLog(id(), QString::fromStdString(report.text), textOf(report.record));
}

}  // namespace radask
