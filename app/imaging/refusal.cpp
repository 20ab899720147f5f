#include "app/imaging/refusal.h"

#include "app/format.h"

namespace radask {

NotAnImage::NotAnImage(const QString& path, ImageInfo info)
    : Error("Cannot show {}: it is a DICOM file without a picture, such as a report. Choose an image.", path),
      info_(std::make_shared<const ImageInfo>(std::move(info))) {}

void refuseDamaged(std::string_view cause) {
  throw Refusal("it is damaged ({}). Copy or export it again.", cause);
}

void refuseUnsupported(std::string_view what) {
  throw Refusal("{} is not supported. Export it again as an uncompressed DICOM image or a PNG.", what);
}

void checkSize(std::int64_t rows, std::int64_t columns, std::int64_t frames) {
  if (rows <= 0 || columns <= 0) refuseDamaged("its size is missing or zero");
  if (rows > maxFramePixels / columns) {
    throw Refusal("its size of {} x {} is over the limit of {} pixels a frame. Export a smaller image.",
                  columns, rows, maxFramePixels);
  }
  if (frames > maxFrames) {
    throw Refusal("its {} frames are over the limit of {}. Export it in parts.", frames, maxFrames);
  }
}

}  // namespace radask
