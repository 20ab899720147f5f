#include "ui/viewer/visible_pixels.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/imaging/grey_scale.h"

namespace radask::ui {
namespace {

/// Divides by the largest whole number that leaves a sample for each pixel of the screen. OpenGL interpolates
/// the rest, which is less than a factor of two.
int reducedLength(int pixels, double screenPixelsEach) {
  return cvCeil(pixels / std::max(1.0, std::floor(1 / screenPixelsEach)));
}

/// Picking every nth pixel instead would drop small findings, and turn grid lines into moiré.
cv::Mat averaged(const cv::Mat& values, cv::Size size) {
  cv::Mat result;
  cv::resize(values, result, size, 0, 0, cv::INTER_AREA);
  return result;
}

}  // namespace

Layer VisiblePixels::map(const ViewState& view, double devicePixelRatio) {
  const QRect visible = view.transform.visiblePixels();
  if (!view.slice || visible.isEmpty()) return {};
  const Frame& frame = view.slice->frame;
  const cv::Mat& values = frame.values;

  const QSizeF scale = view.transform.pixelSize() * devicePixelRatio;
  const cv::Size size(reducedLength(values.cols, scale.width()), reducedLength(values.rows, scale.height()));
  if (view.slice != slice_ || size != reduced_.size()) {
    slice_ = view.slice;
    reduced_ = size == values.size() ? values : averaged(values, size);
  }

  const auto toImage = QTransform::fromScale(static_cast<double>(values.cols) / size.width,
                                             static_cast<double>(values.rows) / size.height);
  const QRect area =
      toImage.inverted().mapRect(QRectF(visible)).toAlignedRect() & QRect(0, 0, size.width, size.height);
  const cv::Mat shades = toEightBit(reduced_(cv::Rect(area.x(), area.y(), area.width(), area.height())),
                                    frame.greyScale, view.window);
  return {view.inverted ? cv::Mat(~shades) : shades, toImage.mapRect(QRectF(area))};
}

}  // namespace radask::ui
