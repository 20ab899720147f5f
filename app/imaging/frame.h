#pragma once

#include <optional>

#include <opencv2/core/mat.hpp>

namespace radask {

/// A grey window, in the frame's real units.
struct Window {
  double width = 0;
  double level = 0;
  bool operator==(const Window&) const = default;
};

struct PixelSpacing {
  double betweenRowsMm = 0;
  double betweenColumnsMm = 0;
};

/// One decoded frame at full depth, in the file's own row and column order.
struct Frame {
  cv::Mat values;  // CV_32FC1 in real units, or CV_8UC3 as RGB
  std::optional<PixelSpacing> spacing;
};

}  // namespace radask
