#pragma once

#include "app/imaging/dicom/pixel_format.h"
#include "app/imaging/frame.h"

namespace radask::dicom {

/// Takes stored values, in place, through the Modality LUT or rescale, and finds their grey scale and unit.
Frame greyFrame(cv::Mat stored, const PixelFormat& format, const FrameAttributes& attributes);

}  // namespace radask::dicom
