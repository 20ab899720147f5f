#include "app/datasets/traits.h"

#include "app/datasets/scoring.h"

namespace radask {

Traits::Traits(const std::vector<Dataset>& datasets) {
  QMap<QString, int> counts;
  for (const auto& dataset : datasets) {
    for (const auto& sentence : dataset.questions(Split::Training)) {
      for (const auto& answer : sentence.answers) ++counts[answerKey(answer)];
    }
  }
  auto keys = counts.keys();
  std::ranges::stable_sort(keys, std::greater(), [&](const QString& key) { return counts.value(key); });
  for (int number = 0; const auto& key : keys) numbers_[key] = number++;
}

std::vector<int> Traits::of(const Question& sentence) const {
  std::vector<int> numbers;
  for (const auto& answer : sentence.answers) numbers.push_back(numbers_.value(answerKey(answer)));
  return numbers;
}

}  // namespace radask
