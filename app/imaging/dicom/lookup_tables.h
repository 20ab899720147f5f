#pragma once

#include <array>
#include <span>

#include "app/imaging/dicom/attributes.h"
#include "app/imaging/lookup_table.h"

namespace radask::dicom {

/// Reads an item of a Modality or VOI LUT Sequence; none if it is blank.
std::optional<LookupTable> readTable(Attributes item, bool signedInput);

/// Red, green and blue, plain or segmented.
std::array<LookupTable, 3> readPalette(Attributes top, bool signedInput);

/// Expands a segmented palette (PS3.3 C.7.9.2), given as units of `bits` bits.
std::vector<std::uint16_t> expandSegments(std::span<const std::uint16_t> units, int bits);

}  // namespace radask::dicom
