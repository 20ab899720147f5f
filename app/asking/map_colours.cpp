#include "app/asking/map_colours.h"

#include <algorithm>
#include <numeric>

#include <opencv2/imgproc.hpp>

namespace radask {
namespace {

constexpr int opaqueFromLevel = 160;

const cv::Mat4b& colours() {
  static const cv::Mat4b table = [] {
    cv::Mat1b levels(1, 256);
    std::iota(levels.begin(), levels.end(), 0);
    cv::Mat bgr;
    cv::applyColorMap(levels, bgr, cv::COLORMAP_INFERNO);
    cv::Mat4b rgba;
    cv::cvtColor(bgr, rgba, cv::COLOR_BGR2RGBA);
    for (int level = 0; level < opaqueFromLevel; ++level) {
      rgba(level)[3] = cv::saturate_cast<uchar>(255 * level / opaqueFromLevel);
    }
    return rgba;
  }();
  return table;
}

cv::Mat1f smoothed(const HeatMap& map, cv::Size size) {
  // From pixels to grid cells; OpenCV puts whole numbers at the centres of both.
  const auto seen = seenPart(map);
  const cv::Size2d cell(map.region.width / map.side, map.region.height / map.side);
  const cv::Size2d step(seen.width / size.width, seen.height / size.height);
  const cv::Point2d first(seen.x - map.region.left + step.width / 2,
                          seen.y - map.region.top + step.height / 2);
  const cv::Matx23d toGrid(step.width / cell.width, 0, first.x / cell.width - 0.5,  //
                           0, step.height / cell.height, first.y / cell.height - 0.5);
  cv::Mat1f heat;
  cv::warpAffine(cv::Mat(map.values).reshape(1, map.side), heat, toGrid, size,
                 cv::INTER_CUBIC | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return heat;
}

}  // namespace

cv::Vec4b mapColour(double value) { return colours()(cv::saturate_cast<uchar>(255 * value)); }

cv::Rect2d seenPart(const HeatMap& map) {
  const auto& [left, top, width, height] = map.region;
  return cv::Rect2d(left, top, width, height) & cv::Rect2d(0, 0, 1, 1);  // a letterboxed grid reaches outside
}

cv::Mat4b colouredMap(const HeatMap& map, cv::Size size, MapStyle style) {
  const auto heat = smoothed(map, size);
  cv::Mat4b rgba(size, cv::Vec4b());
  if (style == MapStyle::Filled) {
    std::transform(heat.begin(), heat.end(), rgba.begin(), mapColour);
    return rgba;
  }
  for (const double level : {0.5, 0.7, 0.9}) {
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(heat >= level, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    auto colour = mapColour(level);
    colour[3] = 255;
    cv::drawContours(rgba, contours, -1, colour, std::max(1, std::max(size.width, size.height) / 350),
                     cv::LINE_AA);
  }
  return rgba;
}

}  // namespace radask
