#include "app/jobs/job.h"

#include <array>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "app/json.h"

namespace radask {

QString nameOf(JobState state) {
  constexpr std::array names{"queued", "running", "interrupted", "cancelled", "failed", "done"};
  return names[std::to_underlying(state)];
}

QString JobProgress::text() const {
  return secondsLeft ? task + ", about " + durationText(*secondsLeft) + " left" : task;
}

QStringList Job::datasets() const {
  const auto fields = nlohmann::json::parse(request.toStdString());
  QStringList names;
  for (const auto& name : fields.value("datasets", std::vector<QString>())) names << name;
  if (fields.contains("dataset")) names << fields["dataset"].get<QString>();
  return names;
}

QString Job::stallWarning() const {
  constexpr int longestSilenceSeconds = 180;
  const auto silence = heartbeat.secsTo(QDateTime::currentDateTimeUtc());
  if (state != JobState::Running || silence < longestSilenceSeconds) return {};
  return QString(
             "No progress for %1. Other programs may be using all cores or memory. If they are not, stop "
             "the job and resume it.")
      .arg(durationText(static_cast<double>(silence)));
}

QString durationText(double seconds) {
  if (seconds <= 55) return QString("%1 s").arg(5 * std::max(1.0, std::ceil(seconds / 5)));
  const auto minutes = std::llround(seconds / 60);
  if (minutes < 60) return QString("%1 min").arg(minutes);
  return QString("%1 h %2 min").arg(minutes / 60).arg(minutes % 60);
}

}  // namespace radask
