#pragma once

#include <vector>

#include "app/imaging/image_info.h"

class DcmFileFormat;

namespace radask::dicom {

/// Flattens the meta header and the data set. Bulk data is given by its length and stays on disk.
std::vector<Tag> listTags(DcmFileFormat& file);

}  // namespace radask::dicom
