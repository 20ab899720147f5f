#pragma once

#include "app/imaging/dicom/pixel_format.h"

namespace radask::dicom {

/// Turns stored values of any colour model into 8-bit RGB.
cv::Mat toRgb(const cv::Mat& stored, const PixelFormat& format, Attributes top);

}  // namespace radask::dicom
