#include "app/export/bundle/methods.h"

#include "app/models/model_files.h"
#include "app/models/model_store.h"
#include "app/models/shared_model.h"
#include "app/paths.h"
#include "app/worded.h"
#include "inference/json_file.h"

namespace radask::bundle {
namespace {

QString count(qsizetype number, const char* noun) {
  return worded("{} {}{}", number, noun, number == 1 ? "" : "s");
}

/// Models go by hash, since a name may be used again.
QHash<QString, Json> cardsByHash(Workspace& workspace, const QString& modelFolder, const Redactor& redactor) {
  std::vector<Path> folders{toPath(modelFolder)};
  for (const auto& model : ModelStore(workspace).list()) folders.push_back(model.path);
  QHash<QString, Json> cards;
  for (const auto& folder : folders) {
    if (folder.empty() || !std::filesystem::exists(folder / cardFile)) continue;
    cards[modelHash(listedChecksums(folder))] =
        readJson(folder / cardFile, [&](const Json& card) { return sharedCard(card, redactor); });
  }
  return cards;
}

QString trainingText(const QString& hash, const QHash<QString, Json>& cards) {
  const auto card = cards.value(hash, Json::object());
  if (!card.contains("data")) return "How it was trained is not on record here.";
  QStringList sources;
  for (const auto& source : card["data"]) {
    sources << worded("{} ({} training and {} validation questions)", source.value("name", ""),
                      source.value("trainingQuestions", 0), source.value("validationQuestions", 0));
  }
  const auto parentHash = card.value("parentHash", QString());
  auto text = worded("It was {} on {}, for {} steps with seed {}.",
                     card.contains("parent") ? "fine-tuned" : "trained", sources.join(", "),
                     card.value("steps", 0), card.value("seed", 0));
  if (card.contains("parent")) {
    text += worded(" Its parent is {} (SHA-256 {}). {}", card["parent"].get<QString>(), parentHash,
                   trainingText(parentHash, cards));
  }
  return text;
}

QString splitText(std::map<Split, int> splits) {
  if (splits.empty()) return "The cases have not been split.";
  return worded(
      "The questions whose right answer is known are split into {} for training, {} for validation and {} "
      "for "
      "testing; a patient's pictures share a split.",
      splits[Split::Training], splits[Split::Validation], splits[Split::Test]);
}

}  // namespace

QString methodsText(Workspace& workspace, const Contents& contents, const QString& modelFolder,
                    const Redactor& redactor) {
  std::map<std::pair<QString, QString>, int> answersByModel;
  QSet<QString> patients, reviewers;
  qsizetype verdicts = 0;
  for (const auto& reviewed : contents.cases) {
    const Case& subject = reviewed.subject;
    if (!subject.model.isEmpty()) ++answersByModel[{subject.model, subject.modelHash}];
    if (!subject.patient.isEmpty()) patients << subject.patient;
    for (const Verdict* verdict : reviewed.current()) {
      reviewers << verdict->reviewer;
      ++verdicts;
    }
  }

  QStringList sentences{worded("With radask {}, {} on {} of {} were collected (selection: {}).",
                               RADASK_VERSION, count(std::ssize(contents.cases), "question"),
                               count(contents.pictures, "picture"), count(patients.size(), "known patient"),
                               contents.selection)};
  const auto cards = cardsByHash(workspace, modelFolder, redactor);
  for (const auto& [model, answers] : answersByModel) {
    const auto& [name, hash] = model;
    sentences << worded("The model {}{} gave {}.", name,
                        hash.isEmpty() ? QString() : " (SHA-256 " + hash + ')', count(answers, "answer"))
              << trainingText(hash, cards);
  }
  if (verdicts > 0) {
    sentences << worded(
        "In all, {} gave {} (correct, partly right, wrong or unanswerable). Accuracy is the share judged "
        "correct, "
        "without unanswerable and disputed cases; intervals are Wilson's, at 95%.",
        count(reviewers.size(), "reviewer"), count(verdicts, "verdict"));
  }
  sentences << splitText(contents.splits)
            << "DICOM headers were de-identified by the Basic Application Level Confidentiality Profile of "
               "PS3.15, and known names, IDs and dates were removed from free text."
            << worded("For burned-in text, {} had parts masked and {} held back.",
                      count(contents.masked, "picture"),
                      contents.heldBack == 1 ? QString("1 was") : worded("{} were", contents.heldBack));
  return sentences.join(' ');
}

}  // namespace radask::bundle
