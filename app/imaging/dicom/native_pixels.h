#pragma once

#include <cstdint>

#include "app/imaging/dicom/pixel_format.h"

namespace radask::dicom {

/// The length of an uncompressed frame. Frames of 1-bit pixels need not end on a byte.
std::int64_t nativeFrameBits(const PixelFormat& format);

/// Unpacks an uncompressed little-endian frame that starts at bit `firstBit` of `bytes`, one row of CV_8U.
cv::Mat unpackNative(const cv::Mat& bytes, int firstBit, const PixelFormat& format);

}  // namespace radask::dicom
