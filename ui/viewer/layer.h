#pragma once

#include <opencv2/core/mat.hpp>

#include <QRectF>

namespace radask::ui {

/// 8-bit grey, RGB or RGBA pixels, top row first, stretched over `bounds`. An empty layer draws nothing.
struct Layer {
  cv::Mat pixels;
  QRectF bounds;  // in image pixels
};

}  // namespace radask::ui
