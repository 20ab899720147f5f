#include "app/imaging/dicom/lookup_tables.h"

#include <algorithm>
#include <cmath>

#include <dcmtk/dcmdata/dcelem.h>

#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

constexpr std::size_t maxEntries = 65536;

std::vector<std::uint16_t> splitIntoBytes(const std::vector<std::uint16_t>& words) {
  std::vector<std::uint16_t> bytes;
  for (const auto word : words) {
    bytes.push_back(word & 0xFF);
    bytes.push_back(word >> 8);
  }
  return bytes;
}

struct TableTags {
  DcmTagKey descriptor;
  DcmTagKey data;
  std::optional<DcmTagKey> segmentedData;
};

std::optional<LookupTable> readEntries(Attributes item, const TableTags& tags, bool signedInput) {
  const auto descriptor = item.words(tags.descriptor);
  if (descriptor.size() < 3) return {};
  const std::size_t count = descriptor[0] == 0 ? maxEntries : descriptor[0];
  signedInput |= item.element(tags.descriptor)->getVR() == EVR_SS;
  LookupTable table{.firstInput = signedInput ? static_cast<std::int16_t>(descriptor[1]) : descriptor[1],
                    .bits = descriptor[2] >= 1 && descriptor[2] <= 16 ? descriptor[2] : 16,
                    .entries = item.words(tags.data)};
  if (table.entries.empty() && tags.segmentedData) {
    const auto words = item.words(*tags.segmentedData);
    table.entries = table.bits <= 8 ? expandSegments(splitIntoBytes(words), 8) : expandSegments(words, 16);
  } else if (table.bits <= 8 && table.entries.size() < count) {
    table.entries = splitIntoBytes(table.entries);  // only the length tells whether 8-bit entries are packed
  }
  if (table.entries.empty()) return {};
  table.entries.resize(std::min(count, table.entries.size()));
  return table;
}

class SegmentExpander {
 public:
  SegmentExpander(std::span<const std::uint16_t> units, int bits) : units_(units), bits_(bits) {}

  std::vector<std::uint16_t> expand() && {
    // A single unit left over is padding.
    for (std::size_t at = 0; at + 1 < units_.size() && entries_.size() < maxEntries;) {
      at = unit(at) == Indirect ? repeat(at) : append(at);
    }
    return std::move(entries_);
  }

 private:
  enum Opcode { Discrete, Linear, Indirect };

  [[noreturn]] static void refuse() { refuseDamaged("its segmented palette is malformed"); }

  [[nodiscard]] std::uint16_t unit(std::size_t at) const {
    if (at >= units_.size()) refuse();
    return units_[at];
  }

  /// Expands the segment that starts `at`, and returns where the next one starts.
  std::size_t append(std::size_t at) {
    const std::size_t length = unit(at + 1);
    if (unit(at) == Discrete) {
      for (std::size_t i = 0; i < length; ++i) entries_.push_back(unit(at + 2 + i));
      return at + 2 + length;
    }
    if (unit(at) != Linear || entries_.empty()) refuse();
    const double from = entries_.back();
    for (std::size_t i = 1; i <= length; ++i) {
      const double fraction = static_cast<double>(i) / static_cast<double>(length);
      entries_.push_back(static_cast<std::uint16_t>(std::lround(std::lerp(from, unit(at + 2), fraction))));
    }
    return at + 3;
  }

  std::size_t repeat(std::size_t at) {
    const int offsetUnits = 32 / bits_;
    std::size_t byteOffset = 0;
    for (int i = 0; i < offsetUnits; ++i) byteOffset |= std::size_t{unit(at + 2 + i)} << (i * bits_);
    auto source = byteOffset * 8 / bits_;
    for (int left = unit(at + 1); left > 0 && entries_.size() < maxEntries; --left) source = append(source);
    return at + 2 + offsetUnits;
  }

  std::span<const std::uint16_t> units_;
  int bits_;
  std::vector<std::uint16_t> entries_;
};

}  // namespace

std::optional<LookupTable> readTable(Attributes item, bool signedInput) {
  return readEntries(item, {DCM_LUTDescriptor, DCM_LUTData}, signedInput);
}

std::array<LookupTable, 3> readPalette(Attributes top, bool signedInput) {
  // The tags of green and blue follow those of red.
  const auto channel = [&](int index) {
    const auto after = [index](const DcmTagKey& red) {
      return DcmTagKey(red.getGroup(), red.getElement() + index);
    };
    auto table = readEntries(
        top,
        {after(DCM_RedPaletteColorLookupTableDescriptor), after(DCM_RedPaletteColorLookupTableData),
         after(DCM_SegmentedRedPaletteColorLookupTableData)},
        signedInput);
    if (!table) refuseDamaged("its palette is missing");
    return std::move(*table);
  };
  return {channel(0), channel(1), channel(2)};
}

std::vector<std::uint16_t> expandSegments(std::span<const std::uint16_t> units, int bits) {
  return SegmentExpander(units, bits).expand();
}

}  // namespace radask::dicom
