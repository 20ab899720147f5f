#pragma once

#include <optional>

#include "app/imaging/image_info.h"

class QIODevice;

namespace radask::dicom {

/// The header of an ordinary, sound, single-frame image, at a fraction of the cost of opening it:
/// most of a header is private attributes and sequences, which this steps over without parsing.
/// None for any other file, of which only opening it can tell more.
std::optional<ImageHeader> skim(QIODevice& file);

}  // namespace radask::dicom
