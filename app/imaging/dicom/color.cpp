#include "app/imaging/dicom/color.h"

#include <cmath>

#include <opencv2/core.hpp>

#include "app/imaging/dicom/lookup_tables.h"

namespace radask::dicom {
namespace {

cv::Mat throughPalette(const cv::Mat& indices, const std::array<LookupTable, 3>& palette) {
  cv::Mat_<cv::Vec3b> rgb(indices.size());
  std::transform(indices.begin<float>(), indices.end<float>(), rgb.begin(), [&](float index) {
    const auto level = [index](const LookupTable& table) {
      return cv::saturate_cast<uchar>(table(index) * 255 / table.fullScale());
    };
    return cv::Vec3b(level(palette[0]), level(palette[1]), level(palette[2]));
  });
  return rgb;
}

/// The inverse of the equations in PS3.3 C.7.6.3.1.2, as an affine map.
cv::Matx34d ybrToRgb(const PixelFormat& format) {
  const bool partial = format.photometric == Photometric::YbrPartial;
  const double step = std::ldexp(1, format.bitsStored - 8);  // one 8-bit level
  const double luma = partial ? 255.0 / 219 : 1;
  const double chroma = partial ? 255.0 / 224 : 1;
  const cv::Matx33d mix(1, 0, 1.402, 1, -0.344136, -0.714136, 1, 1.772, 0);
  const cv::Matx34d centre(luma, 0, 0, partial ? -16 * step * luma : 0,  //
                           0, chroma, 0, -128 * step * chroma,           //
                           0, 0, chroma, -128 * step * chroma);
  return mix * centre;
}

}  // namespace

cv::Mat toRgb(const cv::Mat& stored, const PixelFormat& format, Attributes top) {
  if (format.photometric == Photometric::Palette)
    return throughPalette(stored, readPalette(top, format.isSigned));
  cv::Mat converted;
  if (format.photometric != Photometric::Rgb) cv::transform(stored, converted, ybrToRgb(format));
  cv::Mat rgb;
  (converted.empty() ? stored : converted)
      .convertTo(rgb, CV_8U, 255 / (std::ldexp(1, format.bitsStored) - 1));
  return rgb;
}

}  // namespace radask::dicom
