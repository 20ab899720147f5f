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

Picture withOverlay(const Picture& picture, const HeatMap& map, MapStyle style) {
  cv::Mat base = viewOf(picture);
  if (picture.channels == 1) cv::cvtColor(base, base, cv::COLOR_GRAY2RGB);
  const auto part = seenPart(map);
  const cv::Rect2d pixels(part.x * base.cols, part.y * base.rows, part.width * base.cols,
                          part.height * base.rows);
  const auto seen = cv::Rect(pixels) & cv::Rect({}, base.size());

  const auto rgba = colouredMap(map, seen.size(), style);
  cv::Mat colours, opacity;
  cv::cvtColor(rgba, colours, cv::COLOR_RGBA2RGB);
  cv::extractChannel(rgba, opacity, 3);
  opacity.convertTo(opacity, CV_32F, (style == MapStyle::Filled ? 0.55 : 1) / 255);
  cv::Mat result = base / 3;
  cv::blendLinear(colours, base(seen), opacity, 1 - opacity, result(seen));
  return {base.cols, base.rows, 3, {result.datastart, result.dataend}};
}

}  // namespace radask
