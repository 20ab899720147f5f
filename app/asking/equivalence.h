#pragma once

#include "app/asking/answer.h"
#include "inference/text/equivalence.h"

namespace radask {

inline bool saysTheSame(const QString& answer, const QString& other) {
  return equivalenceKey(answer.toStdString()) == equivalenceKey(other.toStdString());
}

/// The one of `candidates` that is `answer`, or else a synonym of it; null if there is none.
inline const Candidate* candidateFor(const QString& answer, const std::vector<Candidate>& candidates) {
  auto found = std::ranges::find(candidates, answer, &Candidate::answer);
  if (found == candidates.end())
    found = std::ranges::find_if(candidates,
                                 [&](const Candidate& each) { return saysTheSame(answer, each.answer); });
  return found == candidates.end() ? nullptr : &*found;
}

}  // namespace radask
