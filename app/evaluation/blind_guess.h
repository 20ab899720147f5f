#pragma once

#include <QHash>

#include "app/datasets/question.h"

namespace radask {

/// The no-image baseline: the commonest answer to the same question, or else the commonest of all.
class BlindGuess {
 public:
  /// A question must occur `leastOccurrences` times among the examples to have a guess of its own.
  BlindGuess(std::span<const Question> examples, int leastOccurrences);

  [[nodiscard]] bool isRightOn(const Question& question) const;

 private:
  QHash<QString, QString> byQuestion_;
  QString otherwise_;
};

}  // namespace radask
