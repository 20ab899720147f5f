#include "app/asking/picture_files.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <QSaveFile>

#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

cv::Mat viewOf(const Picture& picture) {
  return cv::Mat(picture.pixels).reshape(picture.channels, picture.height);
}

}  // namespace

void writePng(const QString& path, const Picture& picture) {
  cv::Mat bgr;
  if (picture.channels == 3) cv::cvtColor(viewOf(picture), bgr, cv::COLOR_RGB2BGR);
  std::vector<uchar> bytes;
  cv::imencode(".png", bgr.empty() ? viewOf(picture) : bgr, bytes);
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(QByteArrayView(bytes).data(), std::ssize(bytes)) < 0 ||
      !file.commit()) {
    throw Error("Cannot write {}: {}.", path, file.errorString());
  }
}

Picture withOverlay(const Picture& picture, const HeatMap& map) {
  constexpr double peakOpacity = 0.6;
  const cv::Size size(picture.width, picture.height);
  const cv::Rect2d seen(map.region.left * size.width, map.region.top * size.height,
                        map.region.width * size.width, map.region.height * size.height);
  const cv::Size2d cell(seen.width / map.side, seen.height / map.side);
  const cv::Matx23d cellCentresToPixels(cell.width, 0, seen.x + (cell.width - 1) / 2, 0, cell.height,
                                        seen.y + (cell.height - 1) / 2);
  cv::Mat heat, levels, colours, base;
  cv::warpAffine(cv::Mat(map.values).reshape(1, map.side), heat, cellCentresToPixels, size, cv::INTER_LINEAR,
                 cv::BORDER_REPLICATE);
  heat.convertTo(levels, CV_8U, 255);
  cv::applyColorMap(levels, colours, cv::COLORMAP_INFERNO);
  cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);
  if (picture.channels == 1) cv::cvtColor(viewOf(picture), base, cv::COLOR_GRAY2RGB);
  if (picture.channels == 3) base = viewOf(picture);

  cv::Mat blended;
  cv::blendLinear(colours, base, heat * peakOpacity, 1 - heat * peakOpacity, blended);
  cv::Mat result = base / 3;
  const auto inside = cv::Rect(seen) & cv::Rect({}, size);
  blended(inside).copyTo(result(inside));
  return {size.width, size.height, 3, {result.datastart, result.dataend}};
}

}  // namespace radask
