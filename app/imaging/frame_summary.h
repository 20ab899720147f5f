#pragma once

#include <array>
#include <vector>

#include "app/imaging/frame.h"

namespace radask {

/// A few numbers that show whether a frame was decoded and windowed rightly.
struct FrameSummary {
  double min = 0;  // these three take in padding and all channels
  double max = 0;
  double mean = 0;
  std::vector<double> rgbMeans;      // empty for grey
  std::array<double, 16> display{};  // the 8-bit picture's means over a 4 x 4 grid, row by row
};

FrameSummary summarize(const Frame& frame);

}  // namespace radask
