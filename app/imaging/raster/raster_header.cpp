#include "app/imaging/raster/raster_header.h"

#include <algorithm>

#include <QBuffer>

#include "app/imaging/refusal.h"

namespace radask::raster {
namespace {

/// Bounds-checked access to a header's fields.
struct Fields {
  QIODevice& file;
  bool bigEndian = true;
  std::int64_t size = file.size();

  [[nodiscard]] QByteArray slice(std::int64_t offset, std::int64_t length) const {
    constexpr std::int64_t longest = 1 << 20;
    const bool sane = offset >= 0 && offset <= size && length >= 0 && length <= longest;
    auto bytes = sane && file.seek(offset) ? file.read(length) : QByteArray();
    if (bytes.size() != length) refuseDamaged("it is cut short");
    return bytes;
  }

  [[nodiscard]] std::int64_t number(std::int64_t offset, int length) const {
    const auto digits = slice(offset, length);
    std::uint64_t value = 0;
    for (int i = 0; i < length; ++i) {
      value = value << 8 | static_cast<std::uint8_t>(digits[bigEndian ? i : length - 1 - i]);
    }
    return static_cast<std::int64_t>(value);
  }
};

/// Cameras write broken EXIF often enough that it must not cost the picture.
int exifOrientation(QByteArray exif) {
  QBuffer buffer(&exif);
  buffer.open(QBuffer::ReadOnly);
  try {
    return readTiffHeader(buffer).exifOrientation;
  } catch (const Refusal&) {
    return 1;
  }
}

bool startsJpegFrame(std::int64_t marker) {
  constexpr int jpegLs = 0xF7;
  return marker == jpegLs || (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC);
}

}  // namespace

Header readPngHeader(QIODevice& file) {
  constexpr int colorFlag = 2;
  const Fields fields{file};
  Header header{.rows = fields.number(20, 4),
                .columns = fields.number(16, 4),
                .bits = static_cast<int>(fields.number(24, 1)),
                .channels = (fields.number(25, 1) & colorFlag) != 0 ? 3 : 1};
  for (std::int64_t chunk = 8; fields.slice(chunk + 4, 4) != "IEND"; chunk += 12 + fields.number(chunk, 4)) {
    const auto type = fields.slice(chunk + 4, 4);
    if (type == "eXIf") {
      header.exifOrientation = exifOrientation(fields.slice(chunk + 8, fields.number(chunk, 4)));
    } else if (type == "tRNS" && header.channels == 1) {
      const int widening = 255 / ((1 << std::clamp(header.bits, 1, 8)) - 1);
      header.transparentGrey = static_cast<int>(fields.number(chunk + 8, 2)) * widening;
    }
  }
  return header;
}

Header readJpegHeader(QIODevice& file) {
  constexpr int exifMarker = 0xE1;
  constexpr int scanMarker = 0xDA;
  const Fields fields{file};
  Header header;
  for (std::int64_t at = 2;; at += 2 + fields.number(at + 2, 2)) {
    // Like libjpeg, pass over fill bytes and stray bytes between segments.
    while (fields.number(at, 1) != 0xFF || fields.number(at + 1, 1) % 0xFF == 0) ++at;
    const auto marker = fields.number(at + 1, 1);
    if (marker == scanMarker) return header;
    const auto segment = at + 4;
    if (marker == exifMarker && fields.slice(segment, 4) == "Exif") {
      header.exifOrientation = exifOrientation(fields.slice(segment, fields.number(at + 2, 2) - 2).mid(6));
    } else if (startsJpegFrame(marker)) {
      header.jpegProcess = static_cast<int>(marker);
      header.bits = static_cast<int>(fields.number(segment, 1));
      header.rows = fields.number(segment + 1, 2);
      header.columns = fields.number(segment + 3, 2);
      header.channels = fields.number(segment + 5, 1) == 1 ? 1 : 3;
    }
  }
}

Header readTiffHeader(QIODevice& file) {
  enum Field { Width = 256, Length = 257, Photometric = 262, Orientation = 274, ExtraSamples = 338 };
  enum Type { Short = 3, Long8 = 16 };
  const Fields fields{file, Fields{file}.slice(0, 2) == "MM"};
  const bool bigTiff = fields.number(2, 2) == 43;
  const int word = bigTiff ? 8 : 4;
  const int countLength = bigTiff ? 8 : 2;
  const auto directory = fields.number(word, word);
  const auto count = fields.number(directory, countLength);

  Header header;
  for (std::int64_t index = 0; index < count; ++index) {
    const auto entry = directory + countLength + index * (4 + 2 * word);
    const auto type = fields.number(entry + 2, 2);
    const auto value = fields.number(entry + 4 + word, type == Short ? 2 : type == Long8 ? 8 : 4);
    const auto field = fields.number(entry, 2);
    if (field == Width) header.columns = value;
    if (field == Length) header.rows = value;
    if (field == Orientation && value >= 1 && value <= 8) header.exifOrientation = static_cast<int>(value);
    if (field == ExtraSamples) header.premultiplied = value != 2;
    if (field == Photometric) {
      header.whiteIsZero = value == 0;
      header.channels = value <= 1 ? 1 : 3;
    }
  }
  return header;
}

}  // namespace radask::raster
