#include "app/evaluation/exam.h"

#include "app/format.h"
#include "inference/error.h"

namespace radask {

Exam Exam::of(const Dataset& dataset, std::optional<Split> split) {
  if (!dataset.isSplit) split.reset();
  std::vector<Question> questions;
  std::vector<bool> meantForTest;
  for (const auto& [each, inSplit] : dataset.splits) {
    if (split && each != split) continue;
    questions.append_range(inSplit);
    meantForTest.resize(questions.size(), each == Split::Test || !dataset.isSplit);
  }
  if (questions.empty() && split)
    throw Error("{} has no questions in the split \"{}\". Choose another split, or all.", dataset.name,
                nameOf(*split));
  if (questions.empty()) throw Error("{} has no questions.", dataset.name);
  const auto training = dataset.questions(Split::Training);
  auto guess = dataset.isSplit && !training.empty() ? BlindGuess(training, 1) : BlindGuess(questions, 2);
  return {dataset.name, split ? nameOf(*split) : "all", std::move(questions), std::move(meantForTest),
          std::move(guess)};
}

}  // namespace radask
