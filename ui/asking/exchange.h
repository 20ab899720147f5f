#pragma once

#include <optional>

#include "app/asking/answer.h"

namespace radask::ui {

/// A question, the slice and window that it was asked of, and what came of it.
struct Exchange {
  QDateTime askedAt;
  QString question;
  int slice = 0;  // in its stack, from 0
  std::optional<Window> window;
  std::optional<Answer> answer;
  QString failure;  // with neither this nor an answer, it is still waiting
};

/// One candidate of one exchange, by their places in their lists.
struct Choice {
  int exchange = 0;
  int candidate = 0;
  bool operator==(const Choice&) const = default;
};

}  // namespace radask::ui
