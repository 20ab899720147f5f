#include "app/imaging/frame_summary.h"

#include <opencv2/core.hpp>

#include "app/imaging/grey_scale.h"

namespace radask {
namespace {

constexpr int gridSide = 4;

cv::Range cell(int index, int length) {
  const int start = index * length / gridSide;
  return {start, std::max(start + 1, (index + 1) * length / gridSide)};
}

double meanOfChannels(const cv::Mat& values) { return cv::mean(values.reshape(1))[0]; }

}  // namespace

FrameSummary summarize(const Frame& frame) {
  FrameSummary summary{.mean = meanOfChannels(frame.values)};
  cv::minMaxLoc(frame.values.reshape(1), &summary.min, &summary.max);
  if (frame.isColor()) {
    const auto means = cv::mean(frame.values);
    summary.rgbMeans = {means[0], means[1], means[2]};
  }
  const auto shown = toEightBit(frame.values, frame.greyScale);
  for (int i = 0; i < gridSide * gridSide; ++i) {
    summary.display[i] =
        meanOfChannels(shown(cell(i / gridSide, shown.rows), cell(i % gridSide, shown.cols)));
  }
  return summary;
}

}  // namespace radask
