#include "ui/viewer/heat_overlay.h"

#include <algorithm>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include <QTransform>

namespace radask::ui {
namespace {

constexpr int overlaySide = 384;
constexpr int opaqueFromLevel = 160;

/// 256 RGBA entries.
const cv::Mat4b& heatColours() {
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

}  // namespace

QColor heatColour(double value) {
  const cv::Vec4b rgba = heatColours()(cv::saturate_cast<uchar>(255 * value));
  return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

Layer heatOverlay(const HeatMap& map, QSize imagePixels) {
  const QRectF grid =
      QTransform::fromScale(imagePixels.width(), imagePixels.height())
          .mapRect(QRectF(map.region.left, map.region.top, map.region.width, map.region.height));
  const QRectF seen = grid & QRectF({}, imagePixels);  // a letterboxed grid reaches outside

  // From overlay pixels to grid cells; OpenCV puts whole numbers at the centres of both.
  const QSizeF cell = grid.size() / map.side;
  const QSizeF step = seen.size() / overlaySide;
  const QPointF first = seen.topLeft() - grid.topLeft() + QPointF(step.width(), step.height()) / 2;
  const cv::Matx23d toGrid(step.width() / cell.width(), 0, first.x() / cell.width() - 0.5,  //
                           0, step.height() / cell.height(), first.y() / cell.height() - 0.5);
  cv::Mat1f heat;
  cv::warpAffine(cv::Mat(map.values).reshape(1, map.side), heat, toGrid, {overlaySide, overlaySide},
                 cv::INTER_CUBIC | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);

  cv::Mat4b rgba(heat.size());
  std::transform(heat.begin(), heat.end(), rgba.begin(), [&colours = heatColours()](float value) {
    return colours(cv::saturate_cast<uchar>(255 * value));
  });
  return {rgba, seen};
}

}  // namespace radask::ui
