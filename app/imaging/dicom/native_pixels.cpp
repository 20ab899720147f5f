#include "app/imaging/dicom/native_pixels.h"

#include <opencv2/core.hpp>

namespace radask::dicom {
namespace {

int depthOf(const PixelFormat& format) {
  if (format.isFloat) return format.bitsAllocated == 32 ? CV_32F : CV_64F;
  return format.bitsAllocated <= 8 ? CV_8U : format.bitsAllocated == 16 ? CV_16U : CV_32S;
}

int sampleCount(const PixelFormat& format) {
  const int pixels = format.size.area();
  return format.halfChroma ? 2 * (pixels + pixels % 2) : pixels * format.samples;
}

}  // namespace

std::int64_t nativeFrameBits(const PixelFormat& format) {
  return std::int64_t{sampleCount(format)} * format.bitsAllocated;
}

cv::Mat unpackNative(const cv::Mat& bytes, int firstBit, const PixelFormat& format) {
  const int pixels = format.size.area();
  cv::Mat samples;
  if (format.bitsAllocated == 1) {
    samples.create(1, sampleCount(format), CV_8U);
    for (int i = 0; i < samples.cols; ++i)
      samples.data[i] = bytes.data[(firstBit + i) / 8] >> (firstBit + i) % 8 & 1;
  } else {
    samples = cv::Mat(1, sampleCount(format), depthOf(format), bytes.data).clone();
  }

  if (format.halfChroma) {  // Y Y Cb Cr for each two pixels
    const auto groups = samples.reshape(4);
    cv::Mat pairs(groups.size(), CV_MAKETYPE(groups.depth(), 6));
    cv::mixChannels(groups, pairs, std::vector{0, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 5});
    samples = pairs.reshape(1).colRange(0, 3 * pixels);
  } else if (format.planar && format.samples > 1) {
    samples = samples.reshape(1, format.samples).t();
  }
  return samples.reshape(format.samples, format.size.height);
}

}  // namespace radask::dicom
