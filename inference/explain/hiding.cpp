#include "inference/explain/hiding.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace radask {

Picture withHidden(Picture picture, const PicturePart& part) {
  const auto channels = static_cast<std::size_t>(picture.channels);
  std::vector<std::size_t> sums(channels);
  for (std::size_t i = 0; i < picture.pixels.size(); i += channels) {
    for (std::size_t channel = 0; channel < channels; ++channel) sums[channel] += picture.pixels[i + channel];
  }
  std::vector<std::uint8_t> mean(channels);
  std::ranges::transform(sums, mean.begin(),
                         [&](std::size_t sum) { return sum * channels / picture.pixels.size(); });

  auto pixel = picture.pixels.begin();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x, pixel += picture.channels) {
      if (part((x + 0.5) / picture.width, (y + 0.5) / picture.height)) std::ranges::copy(mean, pixel);
    }
  }
  return picture;
}

PicturePart hottestFifthOf(const HeatMap& map) {
  std::vector<std::size_t> cells(map.values.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::stable_sort(cells, std::greater(), [&](std::size_t cell) { return map.values[cell]; });
  std::vector<bool> isHot(cells.size());
  for (std::size_t rank = 0; 5 * rank < cells.size(); ++rank) isHot[cells[rank]] = true;

  return [isHot, side = map.side, region = map.region](double x, double y) {
    const auto column = std::floor((x - region.left) / region.width * side);
    const auto row = std::floor((y - region.top) / region.height * side);
    return std::min(row, column) >= 0 && std::max(row, column) < side &&
           isHot[static_cast<std::size_t>(row * side + column)];
  };
}

}  // namespace radask
