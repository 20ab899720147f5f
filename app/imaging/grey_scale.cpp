#include "app/imaging/grey_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <opencv2/core.hpp>

namespace radask {
namespace {

constexpr float white = 255;

template <typename Shade>
cv::Mat shaded(const cv::Mat& values, bool inverted, Shade shade) {
  cv::Mat result(values.size(), CV_8UC1);
  const int columns = values.cols;
  const int inversion = inverted ? 0xFF : 0;
  for (int row = 0; row < values.rows; ++row) {
    const auto* in = values.ptr<float>(row);
    auto* out = result.ptr(row);
    for (int column = 0; column < columns; ++column) {
      // In this order, NaN comes out as the low end.
      const float halfAbove = std::min(white, std::max(0.F, shade(in[column]) + 0.5F));
      out[column] = static_cast<uchar>(static_cast<int>(halfAbove) ^ inversion);
    }
  }
  return result;
}

}  // namespace

cv::Mat toEightBit(const cv::Mat& values, const GreyScale& scale, std::optional<Window> window) {
  if (values.depth() == CV_8U) return values;
  if (!window && scale.table) {
    const auto& table = *scale.table;
    const float gain = white / table.fullScale();
    return shaded(values, scale.inverted, [&table, gain](float value) { return table(value) * gain; });
  }
  const auto [width, level] = window.value_or(scale.window);
  if (scale.curve == WindowCurve::Sigmoid) {
    const auto centre = static_cast<float>(level);
    const auto steepness = static_cast<float>(-4 / width);
    return shaded(values, scale.inverted,
                  [=](float value) { return white / (1 + std::exp(steepness * (value - centre))); });
  }
  const auto lowest = static_cast<float>(level - width / 2);
  const double span = scale.curve == WindowCurve::Linear && width >= 1 ? width - 1 : width;
  if (span <= 0) {
    return shaded(values, scale.inverted, [=](float value) { return value > lowest ? white : 0; });
  }
  const auto gain = static_cast<float>(white / span);
  return shaded(values, scale.inverted, [=](float value) { return (value - lowest) * gain; });
}

Window windowBetween(double lowest, double highest, WindowCurve curve) {
  const double width = highest - lowest + (curve == WindowCurve::Linear ? 1 : 0);
  return {.width = width, .level = lowest + width / 2};
}

GreyScale fullRange(const cv::Mat& values, WindowCurve curve, const cv::Mat& padding) {
  cv::Mat counted;
  cv::inRange(values, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max(), counted);
  if (!padding.empty() && cv::hasNonZero(counted & ~padding)) counted &= ~padding;
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(values, &lowest, &highest, nullptr, nullptr, counted);
  if (lowest == highest) curve = WindowCurve::Linear;  // the one curve that gives a flat frame a width
  return {.window = windowBetween(lowest, highest, curve), .curve = curve};
}

Window autoWindow(const Frame& frame) {
  if (frame.isColor()) return frame.greyScale.window;
  constexpr int samplesPerSide = 512;
  const auto& values = frame.values;
  std::vector<float> samples;
  for (int row = 0; row < values.rows; row += 1 + values.rows / samplesPerSide) {
    for (int column = 0; column < values.cols; column += 1 + values.cols / samplesPerSide) {
      if (const float value = values.at<float>(row, column); std::isfinite(value)) samples.push_back(value);
    }
  }
  if (!samples.empty())
    std::erase(samples, frame.greyScale.inverted ? std::ranges::max(samples) : std::ranges::min(samples));
  if (samples.empty()) return frame.greyScale.window;
  const auto percentile = [&samples](std::ptrdiff_t percent) {
    const auto place = samples.begin() + std::ssize(samples) * percent / 100;
    std::ranges::nth_element(samples, place);
    return *place;
  };
  const float lowest = percentile(1);
  const float highest = percentile(99);
  return lowest < highest ? windowBetween(lowest, highest, frame.greyScale.curve) : frame.greyScale.window;
}

}  // namespace radask
