#pragma once

#include <opencv2/core/mat.hpp>

#include <QList>

namespace radask::test {

using Numbers = QList<double>;

/// Row by row, channels interleaved.
inline Numbers numbersOf(const cv::Mat& values) {
  cv::Mat_<double> wide;
  values.reshape(1).convertTo(wide, CV_64F);
  Numbers numbers;
  for (const double number : wide) numbers << number;
  return numbers;
}

}  // namespace radask::test
