#pragma once

#include "app/imaging/dicom/attributes.h"
#include "app/imaging/image_info.h"

namespace radask::dicom {

ImageInfo readInfo(Attributes top);

Placement readPlacement(const FrameAttributes& attributes);

/// Fills in a frame's spacing, aspect, orientation and view.
void readGeometry(const FrameAttributes& attributes, Frame& frame);

}  // namespace radask::dicom
