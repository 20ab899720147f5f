#include "app/models/shared_model.h"

#include <QStringList>

#include "app/models/model_facts.h"
#include "app/models/model_files.h"
#include "inference/checks/shared_experience.h"
#include "inference/checks/words.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"

namespace radask {
namespace {

namespace fs = std::filesystem;
constexpr auto answersFile = "answers.json";

Json wholeOf(const Path& file) {
  return readJson(file, [](const Json& json) { return json; });
}

/// A card that does not say may be of a private set with a public one's name.
bool isPublished(const Json& source) { return source.value("published", false); }

void numberPrivateSets(Json& part, int& count) {
  if (!part.is_object()) return;
  for (auto& [field, value] : part.items()) {
    if (field != "data") {
      numberPrivateSets(value, count);
      continue;
    }
    for (auto& source : value) {
      if (!isPublished(source)) source["name"] = fmt::format("private set {}", ++count);
    }
  }
}

bool learnedOnlyPublishedData(const Path& folder) {
  if (!fs::exists(folder / cardFile)) return false;
  const auto card = wholeOf(folder / cardFile);
  return card.contains("data") && !card.contains("parent") && std::ranges::all_of(card["data"], isPublished);
}

/// Whether the starter's remembered picture features mean something to this model.
bool seesLikeTheStarter(const Path& folder, const Path& starter) {
  const auto sizes = [](const Path& model) {
    auto config = ModelFolder::read(model).config;
    config.answers = 0;
    return Json(config);
  };
  return lineageOf(folder).value(0) == starterName && sizes(folder) == sizes(starter);
}

Json& labelOf(Json& answer) { return answer.is_string() ? answer : answer.at("label"); }

/// The starter's own answers stay, even if a patient is called Wilson.
Json redactedAnswers(Json answers, Json publicAnswers, const Redactor& redactor) {
  QSet<QString> publicLabels;
  for (auto& answer : publicAnswers) publicLabels << labelOf(answer).get<QString>();
  for (auto& answer : answers) {
    if (const auto label = labelOf(answer).get<QString>(); !publicLabels.contains(label))
      labelOf(answer) = redactor(label);
  }
  return answers;
}

}  // namespace

Json sharedCard(Json card, const Redactor& redactor) {
  card.erase("importedFrom");
  int privateSets = 0;
  numberPrivateSets(card, privateSets);
  const auto redactName = [&](Json& name) {
    name = redactor(name.get<QString>()).replace(Redactor::mark, "removed");  // a name has no brackets
  };
  for (const auto* field : {"name", "parent"}) {
    if (card.contains(field)) redactName(card[field]);
  }
  if (card.contains("earlierAncestors")) std::ranges::for_each(card["earlierAncestors"], redactName);
  return card;
}

std::map<std::string, Path> sharedFiles(const Path& folder, const Path& starter, const Path& scratch,
                                        const Redactor& redactor) {
  std::map<std::string, Path> files;
  if (learnedOnlyPublishedData(folder)) return files;

  if (fs::exists(folder / ModelFolder::memoryFile)) {
    files[ModelFolder::memoryFile] =
        seesLikeTheStarter(folder, starter) ? starter / ModelFolder::memoryFile : Path();
  }

  const auto answers =
      redactedAnswers(wholeOf(folder / answersFile), wholeOf(starter / answersFile), redactor);
  if (answers != wholeOf(folder / answersFile))
    writeJson(files[answersFile] = scratch / answersFile, answers);

  // An Exclusive MMBERT's experts are named after a table's categories.
  if (auto config = wholeOf(folder / "config.json"); config.at("model").contains("mmbert")) {
    for (auto& category : config["model"]["mmbert"].at("categories"))
      category = redactor(category.get<QString>());
    if (config != wholeOf(folder / "config.json"))
      writeJson(files["config.json"] = scratch / "config.json", config);
  }

  const WordList identity(redactor.told().values().join(' ').toStdString());
  const auto isIdentity = [&](const std::string& stem) {
    const auto text = QString::fromStdString(stem);
    const auto digits = std::ranges::count_if(text, [](QChar each) { return each.isDigit(); });
    return digits > 3 || identity.has({stem, stem}) || redactor(text) != text;
  };
  const auto* experience = ModelFolder::experienceFile;
  if (fs::exists(folder / experience) &&
      writeSharedExperience(folder / experience, scratch / experience,
                            {starter / experience, answers.dump(), isIdentity}))
    files[experience] = scratch / experience;
  return files;
}

}  // namespace radask
