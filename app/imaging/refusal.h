#pragma once

#include <cstdint>
#include <memory>

#include "app/imaging/image_info.h"
#include "inference/error.h"

namespace radask {

/// Why a file gives no picture. Decoders throw it without the file's name, which ImageFile adds.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// A file of some other kind, which says nothing about its health.
class UnknownFormat : public Error {
 public:
  using Error::Error;
};

/// A sound DICOM file that holds no picture, such as a report, a plan or a DICOMDIR.
class NotAnImage : public Error {
 public:
  NotAnImage(const QString& path, ImageInfo info);
  [[nodiscard]] const ImageInfo& info() const { return *info_; }

 private:
  std::shared_ptr<const ImageInfo> info_;  // exceptions must copy without throwing
};

[[noreturn]] void refuseDamaged(std::string_view cause);
[[noreturn]] void refuseUnsupported(std::string_view what);

/// Four times the largest mammograms, which have about 33 million pixels.
inline constexpr std::int64_t maxFramePixels = std::int64_t{1} << 27;
inline constexpr std::int64_t maxFrames = 100'000;

/// Refuses a size that is empty or over the limits, before any memory is set aside for it.
void checkSize(std::int64_t rows, std::int64_t columns, std::int64_t frames = 1);

}  // namespace radask
