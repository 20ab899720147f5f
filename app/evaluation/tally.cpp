#include "app/evaluation/tally.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

namespace radask {

std::optional<double> Tally::accuracy() const {
  return questions == 0 ? std::nullopt : std::optional(static_cast<double>(right) / questions);
}

std::array<double, 2> Tally::interval() const {
  constexpr double z = 1.959963984540054;
  const double centre = right + z * z / 2;
  const double reach = z * std::sqrt(accuracy().value_or(0) * (questions - right) + z * z / 4);
  return {std::max(0.0, (centre - reach) / (questions + z * z)),
          std::min(1.0, (centre + reach) / (questions + z * z))};
}

std::string Tally::text() const {
  const auto [low, high] = interval();
  return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * accuracy().value_or(0), 100 * low, 100 * high);
}

void PairedTally::count(bool firstIsRight, bool secondIsRight, bool guessIsRight) {
  first.count(firstIsRight);
  second.count(secondIsRight);
  baseline.count(guessIsRight);
  if (firstIsRight != secondIsRight) ++(secondIsRight ? fixed : broken);
}

double PairedTally::pValue() const {
  const int changed = fixed + broken;
  double logChance = -changed * std::numbers::ln2;  // of none of them going the rarer way
  double tail = 0;
  for (int rarer = 0; rarer <= std::min(fixed, broken); ++rarer) {
    tail += std::exp(logChance);
    logChance += std::log((changed - rarer) / (rarer + 1.0));
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace radask
