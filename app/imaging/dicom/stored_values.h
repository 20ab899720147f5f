#pragma once

#include "app/imaging/dicom/pixel_format.h"

namespace radask::dicom {

/// Samples as CV_32F: their stored bits only, signed as the header says, whatever a codestream says.
cv::Mat storedValues(const cv::Mat& bits, const PixelFormat& format);

}  // namespace radask::dicom
