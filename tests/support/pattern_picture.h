#pragma once

#include <algorithm>
#include <random>

#include "app/asking/picture_files.h"

namespace radask::test {

/// The same pattern for a seed, at any scale. `brightest` is from 1 to 255.
inline void writePattern(const QString& path, unsigned seed, int scale = 1, unsigned brightest = 255) {
  std::vector<std::uint8_t> cells(64UL * 64);
  std::ranges::generate(cells,
                        [&, random = std::mt19937(seed)]() mutable { return random() % (brightest + 1); });
  Picture picture{64 * scale, 64 * scale};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) picture.pixels.push_back(cells[y / scale * 64 + x / scale]);
  }
  writePng(path, picture);
}

}  // namespace radask::test
