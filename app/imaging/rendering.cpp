#include "app/imaging/rendering.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/format.h"
#include "app/imaging/grey_scale.h"
#include "app/imaging/image_file.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Stretches the coarser axis, so that no detail is lost; but an absurd aspect must not fill the memory.
cv::Size withSquarePixels(cv::Size size, double pixelAspect) {
  const double width = size.width * std::max(1.0, 1 / pixelAspect);
  const double height = size.height * std::max(1.0, pixelAspect);
  const double longestAllowed = std::max({4096, size.width, size.height});
  const double shrink = std::min(1.0, longestAllowed / std::max(width, height));
  return {std::max(1, cvRound(width * shrink)), std::max(1, cvRound(height * shrink))};
}

}  // namespace

std::shared_ptr<const ImageFile> openUnchanged(const PictureName& picture) {
  auto file = ImageFile::open(picture.path);
  if (file->hash() != picture.fileHash) throw Error("{} has changed.", picture.path);
  return file;
}

Rendering render(const Frame& frame, PictureName name) {
  auto shown = frame;
  shown.values = toEightBit(frame.values, frame.greyScale, name.window);
  shown = inStandardOrientation(std::move(shown));

  const auto size = withSquarePixels(shown.values.size(), shown.pixelAspect);
  Picture picture{.width = size.width, .height = size.height, .channels = shown.values.channels()};
  picture.pixels.resize(static_cast<std::size_t>(size.area()) * picture.channels);
  cv::resize(shown.values, cv::Mat(size, shown.values.type(), picture.pixels.data()), size, 0, 0,
             cv::INTER_LINEAR_EXACT);
  return {.name = std::move(name), .picture = std::move(picture), .sides = sideLayout(shown)};
}

Rendering render(const ImageFile& file, int frame, std::optional<Window> window) {
  const auto decoded = file.frame(frame);
  return render(decoded, {.path = file.path(), .fileHash = file.hash(), .frame = frame, .window = window});
}

}  // namespace radask
