#include "app/evaluation/blind_guess.h"

#include <map>

#include "app/datasets/scoring.h"

namespace radask {
namespace {

struct AnswerCounts {
  void add(const QString& answer) {
    ++counts[answer];
    ++total;
  }

  /// Of equally common ones, the first in the alphabet.
  [[nodiscard]] QString commonest() const {
    return counts.empty()
               ? QString()
               : std::ranges::max_element(counts, {}, [](auto& entry) { return entry.second; })->first;
  }

  std::map<QString, int> counts;
  int total = 0;
};

}  // namespace

BlindGuess::BlindGuess(std::span<const Question> examples, int leastOccurrences) {
  AnswerCounts overall;
  std::map<QString, AnswerCounts> byQuestion;
  for (const auto& example : examples) {
    const auto answer = answerKey(example.answers.front());
    overall.add(answer);
    byQuestion[answerKey(example.text)].add(answer);
  }
  otherwise_ = overall.commonest();
  for (const auto& [question, answers] : byQuestion) {
    if (answers.total >= leastOccurrences) byQuestion_[question] = answers.commonest();
  }
}

bool BlindGuess::isRightOn(const Question& question) const {
  return isRight(byQuestion_.value(answerKey(question.text), otherwise_), question.answers);
}

}  // namespace radask
