#pragma once

class QIODevice;
#include <cstdint>
#include <optional>

namespace radask::raster {

/// What OpenCV does not tell: the size before decoding, and how to take the channels that it returns.
struct Header {
  std::int64_t rows = 0;  // as stored, before any turn
  std::int64_t columns = 0;
  int bits = 8;
  int channels = 1;  // 1 or 3, not counting alpha
  int exifOrientation = 1;
  bool whiteIsZero = false;
  bool premultiplied = false;
  std::optional<int> transparentGrey;  // on the scale of 8 or 16 bits
  int jpegProcess = 0;                 // the start-of-frame marker, such as 0xC0 for baseline
};

// Each throws a Refusal if the header is cut short.
Header readPngHeader(QIODevice& file);
Header readJpegHeader(QIODevice& file);  // JPEG-LS too
Header readTiffHeader(QIODevice& file);  // BigTIFF too

}  // namespace radask::raster
