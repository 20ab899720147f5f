#include "app/evaluation/reliability.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace radask {

Reliability reliabilityOf(std::vector<Forecast> forecasts) {
  std::ranges::stable_sort(forecasts, std::greater(), &Forecast::confidence);
  Reliability reliability;
  std::array<double, 10> excess{};  // of confidence over being right, by bin
  for (std::size_t rank = 0; const auto& [confidence, right] : forecasts) {
    if (2 * rank < forecasts.size()) reliability.mostConfidentHalf.count(right);
    excess.at(rank++ * excess.size() / forecasts.size()) +=
        (confidence - right) / static_cast<double>(forecasts.size());
  }
  for (const double gap : excess) reliability.calibrationError += std::abs(gap);
  return reliability;
}

}  // namespace radask
