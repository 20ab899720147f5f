#include "app/models/model_facts.h"

#include <QDateTime>

#include "app/jobs/job.h"
#include "app/jobs/measure_text.h"
#include "app/models/model_files.h"
#include "app/models/scores.h"
#include "app/paths.h"
#include "app/worded.h"
#include "inference/json_file.h"

namespace radask {
namespace {

QString dataText(const Json& card) {
  QStringList sources;
  for (const auto& source : card.value("data", Json::array())) {
    sources << worded("{}: {} training and {} validation questions", source.value("name", ""),
                      source.value("trainingQuestions", 0), source.value("validationQuestions", 0));
  }
  return sources.join('\n');
}

QString trainingText(const Json& card) {
  if (!card.contains("steps")) return {};
  const auto tuning = card.value("training", Json::object()).value("tuning", "fusion");
  return worded("Tuned {}; {} steps in {} on {}, {}; epoch {} kept; seed {}", tuning, card.value("steps", 0),
                durationText(card.value("trainingSeconds", 0.0)), card.value("device", ""),
                card.value("precision", ""), card.value("epochKept", 0), card.value("seed", 0));
}

QString scoresText(const std::vector<ModelScore>& scores) {
  QStringList lines;
  for (const auto& score : scores) {
    lines << worded(
        "{} ({}): {} of {}; no-image guess {:.1f}%{}", score.dataset, score.split, score.model.text(),
        score.model.questions, 100 * score.baseline.accuracy().value_or(0),
        score.trainedOn > 0 ? fmt::format("; {} on pictures that it trained on", score.trainedOn) : "");
  }
  return lines.isEmpty() ? "None yet. Evaluating or comparing it adds them." : lines.join('\n');
}

Measures validationOn(const Json& card) {
  if (card.contains("validationAccuracy"))
    return {{"accuracy", card["validationAccuracy"]}};  // before format 3
  return card.value("validation", Measures());
}

QString kindText(const ModelConfig& config) {
  auto text = QString(config.architecture()).toUpper();
  if (config.mmbert && config.mmbert->experts() > 1)
    text += worded(", {} experts behind a router", config.mmbert->experts());
  if (config.purpose == Purpose::Classifying) return text + ", a classifier of pictures with their text";
  if (config.purpose == Purpose::Labelling) return text + "'s image encoder, a classifier of pictures";
  return config.answers == 0 ? text + ", pre-trained; it has no answers yet" : text;
}

std::vector<ModelFact> factsOn(const Json& card) {
  const auto created = QDateTime::fromString(card.value("created", QString()), Qt::ISODate).toLocalTime();
  const auto linesOf = [&](const char* field) {
    return std::ranges::to<QStringList>(card.value(field, std::vector<QString>())).join('\n');
  };
  return {{"Made", created.toString("yyyy-MM-dd HH:mm")},
          {"Imported from", card.value("importedFrom", QString())},
          {"Data", dataText(card)},
          {"Training", trainingText(card)},
          {"Validation", QString::fromStdString(textOf(validationOn(card)))},
          {"Intended use", card.value("intendedUse", QString())},
          {"Known failures", linesOf("knownFailures")},
          {"Licences", linesOf("licences")}};
}

}  // namespace

std::vector<ModelFact> factsOf(Workspace& workspace, const QString& nameOrFolder) {
  const auto folder = ModelStore(workspace).locate(nameOrFolder);
  const auto lineage = lineageOf(folder);
  const auto hash = modelHash(listedChecksums(folder));
  const auto model = ModelFolder::read(folder);
  std::vector<ModelFact> facts{
      {"Kind", kindText(model.config)},
      {"Lineage", lineage.isEmpty() ? "" : lineage.join(" → ") + " → " + fromPath(folder.filename())}};
  std::ranges::move(readJson(folder / cardFile, factsOn), std::back_inserter(facts));
  facts.push_back({"Scores", scoresText(Scores(workspace).of(hash))});
  facts.push_back({"Answers", QString::number(model.answers.size())});
  facts.push_back({"Hash", hash.left(12)});
  std::erase_if(facts, [](const ModelFact& fact) { return fact.text.isEmpty(); });
  return facts;
}

QStringList lineageOf(const Path& folder) {
  if (!std::filesystem::exists(folder / cardFile)) return {};
  return readJson(folder / cardFile, [](const Json& card) {
    auto names = card.value("earlierAncestors", std::vector<QString>());
    if (card.contains("parent")) names.push_back(card["parent"].get<QString>());
    return QStringList(names.begin(), names.end());
  });
}

}  // namespace radask
