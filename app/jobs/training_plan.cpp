#include "app/jobs/training_plan.h"

#include <QElapsedTimer>
#include <QTemporaryDir>

#include "app/jobs/training_setup.h"
#include "app/paths.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {
namespace {

/// The window ends an estimate whenever a setting changes, and that leaves its folder behind.
QString scratchPattern(const Workspace& workspace) {
  const auto estimates = workspace.folder("cache/estimates");
  for (const auto& old : estimates.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    if (old.lastModified().secsTo(QDateTime::currentDateTimeUtc()) > 3600)
      QDir(old.filePath()).removeRecursively();
  }
  return estimates.filePath("XXXXXX");
}

}  // namespace

TrainingPlan TrainingPlan::of(const TrainingData& data) {
  return {data.sources, data.newAnswers, data.leaks};
}

TrainingPlan TrainingPlan::parse(const std::string& line) {
  const auto json = Json::parse(line);
  if (json.contains("error")) throw Error("{}", json["error"].get<std::string>());
  TrainingPlan plan;
  for (const auto& source : json.at("data")) {
    plan.sources.push_back({source.at("name").get<QString>(), source.value("train", 0),
                            source.value("validation", 0), source.value("test", 0),
                            source.value("pictures_left_out", 0)});
  }
  for (const auto& answer : json.at("new_answers")) plan.newAnswers << answer.get<QString>();
  for (const auto& leak : json.at("leaks")) plan.leaks << leak.get<QString>();
  if (json.contains("seconds"))
    plan.cost = Cost{json["seconds"].get<double>(), json.at("bytes").get<std::int64_t>()};
  return plan;
}

nlohmann::ordered_json TrainingPlan::record() const {
  nlohmann::ordered_json json;
  for (const auto& source : sources) {
    json["data"].push_back({{"name", source.name},
                            {"train", source.training},
                            {"validation", source.validation},
                            {"test", source.test},
                            {"pictures_left_out", source.leftOutPictures}});
  }
  json["new_answers"] = newAnswers;
  json["leaks"] = leaks;
  if (cost) json.update({{"seconds", cost->seconds}, {"bytes", cost->bytes}});
  return json;
}

QStringList TrainingPlan::remarks() const {
  QStringList lines;
  for (const auto& source : sources) {
    if (source.leftOutPictures > 0)
      lines << worded("Pictures of {} left out for being in a test split: {}.", source.name,
                      source.leftOutPictures);
  }
  if (std::ranges::all_of(sources, [](const auto& source) { return source.validation == 0; }))
    lines << "Without validation questions, the last epoch is kept.";
  return lines;
}

QString TrainingPlan::newAnswersText() const {
  constexpr int mostListed = 12;
  if (newAnswers.isEmpty()) return "None";
  const auto listed = newAnswers.mid(0, mostListed).join(", ");
  return newAnswers.size() > mostListed ? worded("{} and {} more", listed, newAnswers.size() - mostListed)
                                        : listed;
}

QString TrainingPlan::costText() const {
  return worded("About {} and {:.1f} GB of memory, going by a few steps on this machine",
                durationText(cost.value().seconds),
                std::ceil(static_cast<double>(cost.value().bytes) / 1e8) / 10);
}

QString TrainingPlan::text() const {
  QStringList lines;
  for (const auto& source : sources) {
    lines << worded("{}: {} training, {} validation and {} test questions", source.name, source.training,
                    source.validation, source.test);
  }
  lines << remarks() << "New answers: " + newAnswersText() << leaks;
  if (cost) lines << costText();
  return lines.join('\n');
}

TrainingPlan planTraining(Workspace& workspace, const std::string& request, const Runtime& runtime,
                          const DownloadWatcher& onDownload,
                          const std::function<void(const TrainingPlan&)>& onChecked) {
  QElapsedTimer reading;
  const auto setup =
      setUpTraining(workspace, Json::parse(request), settle(runtime), onDownload, [&](double fraction) {
        if (fraction == 0) reading.start();
      });
  const double readingSeconds = static_cast<double>(reading.elapsed()) / 1000;
  auto plan = TrainingPlan::of(setup.data);
  onChecked(plan);
  const QTemporaryDir scratch(scratchPattern(workspace));
  if (!scratch.isValid()) throw Error("Cannot write to {}: {}.", workspace.path(), scratch.errorString());
  const auto estimate = estimateTraining(setup.run, toPath(scratch.path()));
  plan.cost = TrainingPlan::Cost{readingSeconds + estimate.seconds, estimate.bytes};
  return plan;
}

}  // namespace radask
