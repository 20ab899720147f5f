#pragma once

#include "app/review/case.h"
#include "app/review/verdict.h"

namespace radask {

/// A case with every verdict that it has had. The pointers that it gives point into `history`.
struct ReviewedCase {
  Case subject;
  std::vector<Verdict> history;  // oldest first

  /// A reviewer's latest, or with `settles` anyone's latest ruling. It may be open. Null if there is none.
  [[nodiscard]] const Verdict* latest(const QString& reviewer, bool settles = false) const;
  /// What that one says; an empty opinion if there is none.
  [[nodiscard]] Opinion opinionOf(const QString& reviewer, bool settles = false) const;
  /// Each reviewer's latest and the latest ruling, less those that are open; oldest first.
  [[nodiscard]] std::vector<const Verdict*> current() const;
  /// The verdict that speaks for the case: the ruling, or else the fullest of verdicts that agree. Null if
  /// there is none, or the reviewers disagree.
  [[nodiscard]] const Verdict* standing() const;
  /// Random if any reviewer met the case at random, and otherwise as `verdict` says.
  [[nodiscard]] Picking pickingOf(const Verdict& verdict) const;
  /// `next`, ready to follow its reviewer's latest. To change a verdict does not change how its case was
  /// picked, but to meet the case at random does.
  [[nodiscard]] Verdict revised(Verdict next) const;
  /// Of the current ones.
  [[nodiscard]] QStringList describeVerdicts() const;
};

/// Such as "Ana: wrong (liver)".
QString describe(const Verdict& verdict);

/// The opinion with this outcome, and without the details that cannot go with it.
Opinion judged(const Case& subject, Opinion opinion, Outcome outcome);

/// Who is reviewing unless they say otherwise: the account's name.
QString usualReviewer();

}  // namespace radask
