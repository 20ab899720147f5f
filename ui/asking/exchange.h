#pragma once

#include <optional>

#include "app/asking/answer.h"
#include "app/asking/answer_checks.h"

namespace radask::ui {

/// A question, the slice and window that it was asked of, and what came of it.
struct Exchange {
  QDateTime askedAt;
  QString question;
  int slice = 0;  // in its stack, from 0
  std::optional<Window> window;
  std::optional<Answer> answer;
  QString failure;          // with neither this nor an answer, it is still waiting
  bool isRevealed = false;  // the user has asked for the candidates of a withheld answer
  // Of the best candidate, once its map has been checked.
  std::optional<Dependence> dependence;
  std::vector<WordWeight> words;

  [[nodiscard]] bool showsCandidates() const { return answer && (answer->withheld.isEmpty() || isRevealed); }
};

/// One candidate of one exchange, by their places in their lists.
struct Choice {
  int exchange = 0;
  int candidate = 0;
  std::optional<int> rival;  // the map shows why the candidate, and not this one
  bool operator==(const Choice&) const = default;
};

}  // namespace radask::ui
