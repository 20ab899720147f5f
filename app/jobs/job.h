#pragma once

#include <cstdint>
#include <optional>

#include <QDateTime>
#include <QStringList>

namespace radask {

enum class JobState { Queued, Running, Interrupted, Cancelled, Failed, Done };

QString nameOf(JobState state);

struct JobProgress {
  QString task;         // such as "Reading pictures"
  double fraction = 0;  // of that task
  std::optional<double> secondsLeft;
  int step = 0;

  /// Such as "Training, about 2 min left".
  [[nodiscard]] QString text() const;
};

/// A job's row in the workspace.
struct Job {
  std::int64_t id = 0;
  QString kind;
  QString title;
  JobState state = JobState::Queued;
  JobProgress progress;
  QDateTime heartbeat;  // when it last advanced
  bool stopping = false;
  std::int64_t process = 0;  // that last ran it
  QString reason;            // why it is not done
  QString request;           // JSON, enough to run it again
  QString result;            // JSON, once it is done

  [[nodiscard]] bool isPending() const { return state == JobState::Queued || state == JobState::Running; }
  /// The DATASETs that it trains or is scored on.
  [[nodiscard]] QStringList datasets() const;
  /// Empty unless it runs and has not advanced for minutes.
  [[nodiscard]] QString stallWarning() const;
};

/// A line of a job's log, for people, for programs, or for both.
struct JobLogEntry {
  std::int64_t id = 0;
  QString text;
  QString record;  // JSON
};

/// Rounded as an estimate should be: "40 s", "3 min", "2 h 10 min".
QString durationText(double seconds);

}  // namespace radask
