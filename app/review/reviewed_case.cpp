#include "app/review/reviewed_case.h"

#include <ranges>

#include "app/review/meaning.h"

namespace radask {

const Verdict* ReviewedCase::latest(const QString& reviewer, bool settles) const {
  for (const Verdict& verdict : history | std::views::reverse) {
    if (verdict.settles == settles && (settles || verdict.reviewer == reviewer)) return &verdict;
  }
  return nullptr;
}

Opinion ReviewedCase::opinionOf(const QString& reviewer, bool settles) const {
  const Verdict* verdict = latest(reviewer, settles);
  return verdict != nullptr ? verdict->opinion : Opinion();
}

std::vector<const Verdict*> ReviewedCase::current() const {
  std::vector<const Verdict*> verdicts;
  for (const Verdict& verdict : history) {
    if (verdict.opinion.outcome != Outcome::Open && &verdict == latest(verdict.reviewer, verdict.settles))
      verdicts.push_back(&verdict);
  }
  return verdicts;
}

const Verdict* ReviewedCase::standing() const {
  const auto verdicts = current();
  if (verdicts.size() < 2) return verdicts.empty() ? nullptr : verdicts.front();
  if (const auto ruling = std::ranges::find_if(verdicts, &Verdict::settles); ruling != verdicts.end())
    return *ruling;

  QSet<QString> rightAnswers;
  for (const Verdict* verdict : verdicts) {
    const Opinion& opinion = verdict->opinion;
    if (opinion.outcome != verdicts.front()->opinion.outcome) return nullptr;
    if (!opinion.rightAnswer.isEmpty()) rightAnswers << meaningKey(plainly(subject, opinion.rightAnswer));
  }
  if (rightAnswers.size() > 1) return nullptr;
  return std::ranges::max(verdicts, {}, [](const Verdict* verdict) {
    return std::tuple(!verdict->opinion.rightAnswer.isEmpty(), !verdict->opinion.cause.isEmpty(), verdict);
  });
}

Picking ReviewedCase::pickingOf(const Verdict& verdict) const {
  return std::ranges::contains(current(), Picking::Random, &Verdict::picking) ? Picking::Random
                                                                              : verdict.picking;
}

Verdict ReviewedCase::revised(Verdict next) const {
  const Verdict* last = latest(next.reviewer, next.settles);
  if (last != nullptr && last->opinion.outcome != Outcome::Open && next.picking != Picking::Random)
    next.picking = last->picking;
  return next;
}

QStringList ReviewedCase::describeVerdicts() const {
  QStringList lines;
  for (const Verdict* verdict : current()) lines << describe(*verdict);
  return lines;
}

QString describe(const Verdict& verdict) {
  const Opinion& opinion = verdict.opinion;
  return (verdict.settles ? "Ruling by " : "") + verdict.reviewer + ": " + outcomeNames(opinion.outcome) +
         (opinion.rightAnswer.isEmpty() ? QString() : " (" + opinion.rightAnswer + ')');
}

Opinion judged(const Case& subject, Opinion opinion, Outcome outcome) {
  opinion.outcome = outcome;
  if (outcome != Outcome::Correct) return opinion;
  if (!subject.candidates.empty()) opinion.rightAnswer.clear();
  if (opinion.cause != wrongReference) opinion.cause.clear();
  return opinion;
}

QString usualReviewer() { return qEnvironmentVariable("USER", "reviewer"); }

}  // namespace radask
