#include "app/review/freezing/freezing.h"

#include "app/datasets/frozen_sets.h"
#include "app/datasets/scoring.h"
#include "app/format.h"
#include "app/review/analysis/ledger.h"
#include "app/review/case_making.h"
#include "app/review/freezing/new_pictures.h"
#include "app/review/review_store.h"
#include "app/workspace/file_lock.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

struct Chosen {
  FrozenQuestion frozen;
  QStringList links;
  bool hasPatient = false;
};

Chosen chosenFrom(const Case& subject, const QString& rightAnswer, const Ledger& ledger,
                  const Ledger::Entry& entry) {
  const auto label = [&](Facet facet) { return ledger.text(facet, entry.labels[facet]); };
  const auto patients = patientKeysOf(subject);
  const auto meaning = meaningOf(subject, rightAnswer);
  return {.frozen = {.question = {.picture = {.layout = subject.layout},
                                  .text = subject.question,
                                  .answers = {QString::fromStdString(meaning.label)},
                                  .sides = meaning.sides,
                                  .category = label(Facet::QuestionType),
                                  .patient = patients.value(0),
                                  .modality = label(Facet::Modality),
                                  .organ = label(Facet::Organ),
                                  .picking = entry.picking},
                     .pictureHash = subject.pictureHash,
                     .verdict = entry.verdictId},
          .links = linksOf(subject),
          .hasPatient = !patients.isEmpty()};
}

/// Where several models' answers to one question were judged, the latest verdict gives the right one.
std::vector<Chosen> choose(Workspace& workspace, const Filter& filter, FreezeReport& report) {
  Ledger ledger;
  ledger.update(workspace);
  if (!filter.contains(Facet::Reviewer)) report.disputed = static_cast<int>(ledger.disputed(filter).size());
  QHash<qint64, const Ledger::Entry*> entries;
  for (const auto* entry : ledger.select(filter)) entries[entry->caseId] = entry;

  std::map<QString, Chosen> byQuestion;
  ReviewStore(workspace).visitReviewed([&](const ReviewedCase& reviewed) {
    const Case& subject = reviewed.subject;
    const auto* entry = entries.value(subject.id);
    if (entry == nullptr) return;
    const auto answer =
        rightAnswerOf(subject, std::ranges::find(reviewed.history, entry->verdictId, &Verdict::id)->opinion);
    if (answer.isEmpty()) {
      ++(entry->outcome == Outcome::Unanswerable ? report.unanswerable : report.withoutAnswer);
      return;
    }
    Chosen& slot =
        byQuestion[subject.picture.path + '\n' + subject.pictureHash + answerKey(subject.question)];
    if (slot.frozen.verdict < entry->verdictId) slot = chosenFrom(subject, answer, ledger, *entry);
  });

  std::vector<Chosen> chosen;
  for (auto& [key, each] : byQuestion) {
    auto& picking = chosen.emplace_back(std::move(each)).frozen.question.picking;
    if (looksAtVerdicts(filter) && picking != Picking::Written) picking = Picking::ByVerdict;
  }
  return chosen;
}

NewPictures newPicturesOf(Workspace& workspace, const std::vector<Chosen>& chosen,
                          const std::function<void(double)>& progress) {
  const SplitStore store(workspace);
  const auto known = store.fingerprintedPictures();
  std::map<QString, bool> havePatient;
  for (const auto& each : chosen) {
    if (!known.contains(each.frozen.pictureHash)) havePatient[each.frozen.pictureHash] |= each.hasPatient;
  }
  NewPictures pictures;
  for (double done = 0; const auto& [hash, hasPatient] : havePatient) {
    progress(done++ / static_cast<double>(havePatient.size()));
    pictures.add(hash, keptPicture(workspace, {.pictureHash = hash}).render().picture, hasPatient);
  }
  pictures.compare(store);
  progress(1);
  return pictures;
}

}  // namespace

QStringList FreezeReport::omissions() const {
  QStringList sentences;
  const auto add = [&](int count, const char* why) {
    if (count > 0) sentences << QString("Left out %1 %2.").arg(count).arg(why);
  };
  add(withoutAnswer, "whose right answer is not known");
  add(disputed, "on which reviewers disagree");
  add(unanswerable, "judged unanswerable");
  add(betweenSplits, "whose patient and picture belong to different splits");
  return sentences;
}

FreezeReport freeze(Workspace& workspace, const QString& name, const Filter& filter,
                    const std::function<void(double)>& progress) {
  // Comparing pictures takes too long to hold the database for, and two freezes must see each other's.
  const auto turn =
      FileLock::take(workspace.path() + "/freezing.lock", FileLock::Mode::Alone, std::chrono::hours(1));
  if (!turn) throw Error("Another set is being frozen in {}. Try again after it.", workspace.path());
  FrozenSets sets(workspace);
  sets.requireFreeName(name);

  FreezeReport report;
  auto chosen = choose(workspace, filter, report);
  auto pictures = newPicturesOf(workspace, chosen, progress);
  std::vector<QStringList> links;
  links.reserve(chosen.size());
  for (const auto& each : chosen) links.push_back(each.links + pictures.linksOf(each.frozen.pictureHash));
  SplitStore store(workspace);
  auto fixed = store.fixed();
  const auto splits = assignSplits(links, fixed);

  std::vector<FrozenQuestion> questions;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    ++(splits[index] ? report.counts[*splits[index]] : report.betweenSplits);
    if (splits[index]) questions.emplace_back(std::move(chosen[index].frozen)).split = *splits[index];
  }
  if (questions.empty()) {
    const auto why = report.omissions();
    throw Error("There is nothing to freeze. {}",
                why.isEmpty() ? "Review some answers first, or widen the filter." : why.join(' '));
  }
  workspace.database().transaction([&] {
    store.fix(fixed);
    for (const auto& question : questions) pictures.keepFingerprint(question.pictureHash, store);
    sets.add(name, describe(filter), questions);
  });
  return report;
}

}  // namespace radask
