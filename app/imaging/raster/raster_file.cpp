#include "app/imaging/raster/raster_file.h"

#include <limits>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "app/imaging/file_bytes.h"
#include "app/imaging/grey_scale.h"
#include "app/imaging/raster/raster_header.h"
#include "app/imaging/refusal.h"

namespace radask::raster {
namespace {

bool isPng(QByteArrayView start) { return start.startsWith("\x89PNG"); }
bool isJpeg(QByteArrayView start) { return start.startsWith("\xFF\xD8\xFF"); }
bool isTiff(QByteArrayView start) {
  const auto magic = start.left(4).toByteArray().replace('+', '*');  // BigTIFF has the plus
  return magic == QByteArrayView("II*\0", 4) || magic == QByteArrayView("MM\0*", 4);
}

bool transposes(int exifOrientation) { return exifOrientation > 4; }

void turnUpright(cv::Mat& pixels, int exifOrientation) {
  if (transposes(exifOrientation)) pixels = pixels.t();
  const int flips = (exifOrientation - 1) % 4;
  if (flips == 1 || flips == 2) cv::flip(pixels, pixels, 1);
  if (flips == 2 || flips == 3) cv::flip(pixels, pixels, 0);
}

double fullScale(const cv::Mat& pixels) {
  return pixels.depth() == CV_8U ? 255 : pixels.depth() == CV_16U ? 65535 : 1;
}

void blendOverBlack(cv::Mat& bgra) {
  cv::Mat alpha;
  cv::extractChannel(bgra, alpha, 3);
  cv::merge(std::vector(4, alpha), alpha);
  cv::multiply(bgra, alpha, bgra, 1 / fullScale(bgra));
}

Header checkedHeader(InputFile& file) {
  if (file.size() > std::numeric_limits<int>::max()) refuseUnsupported("a PNG, JPEG or TIFF over 2 GiB");
  const auto start = file.peek(4);
  const auto header = (isPng(start) ? readPngHeader : isJpeg(start) ? readJpegHeader : readTiffHeader)(file);
  checkSize(header.rows, header.columns);
  return header;
}

class RasterFile final : public ImageFile {
 public:
  explicit RasterFile(const QString& path) : ImageFile(path) {
    InputFile file(path);
    const auto header = checkedHeader(file);
    info_.rows = static_cast<int>(header.rows);
    info_.columns = static_cast<int>(header.columns);
    if (transposes(header.exifOrientation)) std::swap(info_.rows, info_.columns);
  }

  [[nodiscard]] const ImageInfo& info() const override { return info_; }

 private:
  [[nodiscard]] Frame decode(int /*index*/) const override {
    InputFile file(path());
    const auto header = checkedHeader(file);
    file.reset();
    auto bytes = file.block(file.size());
    auto pixels =
        cv::imdecode(cv::Mat(1, static_cast<int>(bytes.size()), CV_8U, bytes.data()), cv::IMREAD_UNCHANGED);
    if (pixels.empty()) refuseDamaged("its pixels cannot be decoded");

    // OpenCV turns every TIFF upright, and libtiff has already blended and inverted those of 8 bits.
    if (!isTiff(bytes)) turnUpright(pixels, header.exifOrientation);
    const bool eightBit = pixels.depth() == CV_8U;
    if (pixels.channels() == 4 && !header.premultiplied && !(isTiff(bytes) && eightBit))
      blendOverBlack(pixels);

    Frame frame;
    if (header.channels == 3 && pixels.channels() >= 3) {
      if (!eightBit) pixels.convertTo(pixels, CV_8U, 255 / fullScale(pixels));
      cv::cvtColor(pixels, frame.values, cv::COLOR_BGR2RGB);
      return frame;
    }
    if (pixels.channels() > 1) cv::extractChannel(pixels, pixels, 0);
    if (header.transparentGrey) pixels.setTo(0, pixels == *header.transparentGrey);
    pixels.convertTo(frame.values, CV_32F);
    if (!eightBit) {
      frame.greyScale =
          fullRange(frame.values, pixels.depth() < CV_32F ? WindowCurve::Linear : WindowCurve::LinearExact);
      frame.greyScale.inverted = header.whiteIsZero;
    }
    return frame;
  }

  ImageInfo info_;
};

}  // namespace

bool looksLikeRaster(QByteArrayView start) { return isPng(start) || isJpeg(start) || isTiff(start); }

std::shared_ptr<const ImageFile> open(const QString& path) { return std::make_shared<RasterFile>(path); }

}  // namespace radask::raster
