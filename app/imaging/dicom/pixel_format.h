#pragma once

#include <opencv2/core/mat.hpp>

#include "app/imaging/dicom/attributes.h"

namespace radask::dicom {

enum class Photometric { Monochrome1, Monochrome2, Palette, Rgb, YbrFull, YbrPartial };

/// DICOM's Image Pixel module.
struct PixelFormat {
  cv::Size size;
  int samples = 1;
  int bitsAllocated = 0;
  int bitsStored = 0;
  int lowBit = 0;  // where the stored bits start; above 0 only in old files
  bool isSigned = false;
  bool isFloat = false;
  bool planar = false;
  bool halfChroma = false;  // 4:2:2
  Photometric photometric = Photometric::Monochrome2;

  [[nodiscard]] bool isGrey() const { return photometric <= Photometric::Monochrome2; }
};

/// Throws a Refusal for what is contradictory or unsupported.
PixelFormat readPixelFormat(Attributes top, bool isFloat);

/// A frame's samples as the file or codec gives them: interleaved, with unused bits still there.
struct Samples {
  cv::Mat bits;          // CV_8U, CV_16U, CV_32S, CV_32F or CV_64F
  bool madeRgb = false;  // the codec has converted from YBR
};

}  // namespace radask::dicom
