#include "training/labelling/auc.h"

#include <algorithm>

namespace radask {

std::optional<double> areaUnderRoc(std::vector<ScoredCase> cases) {
  std::ranges::sort(cases, {}, &ScoredCase::score);
  double positives = 0, negatives = 0, wins = 0;
  for (auto first = cases.begin(); first != cases.end();) {
    const auto end = std::ranges::upper_bound(first + 1, cases.end(), first->score, {}, &ScoredCase::score);
    const auto tiedPositives =
        static_cast<double>(std::ranges::count_if(first, end, &ScoredCase::isPositive));
    const auto tiedNegatives = static_cast<double>(end - first) - tiedPositives;
    wins += tiedPositives * (negatives + tiedNegatives / 2);
    positives += tiedPositives;
    negatives += tiedNegatives;
    first = end;
  }
  return positives * negatives > 0 ? std::optional(wins / (positives * negatives)) : std::nullopt;
}

}  // namespace radask
