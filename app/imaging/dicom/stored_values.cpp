#include "app/imaging/dicom/stored_values.h"

namespace radask::dicom {
namespace {

/// Shifting up drops the unused high bits; shifting down as `Value` drops the low ones and extends a sign.
template <typename Sample, typename Value>
void convert(const cv::Mat& bits, const PixelFormat& format, cv::Mat& values) {
  const int up = 32 - format.bitsStored - format.lowBit;
  const int down = 32 - format.bitsStored;
  const int length = bits.cols * bits.channels();
  for (int row = 0; row < bits.rows; ++row) {
    const auto* in = bits.ptr<Sample>(row);
    auto* out = values.ptr<float>(row);
    for (int i = 0; i < length; ++i)
      out[i] = static_cast<float>(static_cast<Value>(std::uint32_t{in[i]} << up) >> down);
  }
}

template <typename Sample>
cv::Mat converted(const cv::Mat& bits, const PixelFormat& format) {
  cv::Mat values(bits.size(), CV_32FC(bits.channels()));
  (format.isSigned ? convert<Sample, std::int32_t> : convert<Sample, std::uint32_t>)(bits, format, values);
  return values;
}

}  // namespace

cv::Mat storedValues(const cv::Mat& bits, const PixelFormat& format) {
  if (bits.depth() == CV_8U) return converted<std::uint8_t>(bits, format);
  if (bits.depth() == CV_16U) return converted<std::uint16_t>(bits, format);
  if (bits.depth() == CV_32S) return converted<std::uint32_t>(bits, format);
  cv::Mat values;
  bits.convertTo(values, CV_32F);
  return values;
}

}  // namespace radask::dicom
