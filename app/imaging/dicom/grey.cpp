#include "app/imaging/dicom/grey.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "app/imaging/dicom/lookup_tables.h"
#include "app/imaging/grey_scale.h"

namespace radask::dicom {
namespace {

std::optional<double> paddingBound(Attributes top, const PixelFormat& format, const DcmTagKey& integerTag,
                                   const DcmTagKey& floatTag, const DcmTagKey& doubleTag) {
  if (format.isFloat) return top.number(format.bitsAllocated == 32 ? floatTag : doubleTag);
  const auto words = top.words(integerTag);  // its VR is often the wrong one of US and SS
  if (words.empty()) return {};
  return format.isSigned ? static_cast<std::int16_t>(words[0]) : words[0];
}

cv::Mat paddingMask(const cv::Mat& stored, const PixelFormat& format, Attributes top) {
  const auto value = paddingBound(top, format, DCM_PixelPaddingValue, DCM_FloatPixelPaddingValue,
                                  DCM_DoubleFloatPixelPaddingValue);
  if (!value) return {};
  const double limit = paddingBound(top, format, DCM_PixelPaddingRangeLimit, DCM_FloatPixelPaddingRangeLimit,
                                    DCM_DoubleFloatPixelPaddingRangeLimit)
                           .value_or(*value);
  cv::Mat mask;
  cv::inRange(stored, std::min(*value, limit), std::max(*value, limit), mask);
  return mask;
}

std::optional<LookupTable> firstTable(const FrameAttributes& attributes, const DcmTagKey& group,
                                      const DcmTagKey& sequence, bool signedInput) {
  const auto holder = attributes.holding(group, sequence);
  for (int index = 0; const auto item = holder.item(sequence, index); ++index) {
    if (auto table = readTable(item, signedInput)) return table;
  }
  return {};
}

std::optional<GreyScale> firstUsableWindow(const FrameAttributes& attributes) {
  const auto holder = attributes.holding(DCM_FrameVOILUTSequence, DCM_WindowCenter);
  const auto levels = holder.numbers(DCM_WindowCenter);
  const auto widths = holder.numbers(DCM_WindowWidth);
  const auto function = holder.text(DCM_VOILUTFunction);
  const auto curve = function == "SIGMOID"        ? WindowCurve::Sigmoid
                     : function == "LINEAR_EXACT" ? WindowCurve::LinearExact
                                                  : WindowCurve::Linear;
  for (std::size_t i = 0; i < std::min(levels.size(), widths.size()); ++i) {
    if (curve == WindowCurve::Linear ? widths[i] >= 1 : widths[i] > 0) {
      return GreyScale{.window = {.width = widths[i], .level = levels[i]}, .curve = curve};
    }
  }
  return {};
}

std::optional<GreyScale> firstVoiTable(const FrameAttributes& attributes, bool signedInput) {
  auto table = firstTable(attributes, DCM_FrameVOILUTSequence, DCM_VOILUTSequence, signedInput);
  if (!table) return {};
  const auto lastInput = table->firstInput + static_cast<int>(table->entries.size()) - 1;
  const auto span = windowBetween(table->firstInput, lastInput, WindowCurve::Linear);
  return GreyScale{.window = span, .table = std::make_shared<const LookupTable>(std::move(*table))};
}

QString unitOf(Attributes rescale, Attributes top) {
  const auto modality = top.text(DCM_Modality);
  const auto named = modality == "PT" ? top.text(DCM_Units) : rescale.text(DCM_RescaleType);
  if (named == "BQML") return "Bq/ml";
  if (named == "US" || named == "NONE") return {};  // "unspecified"
  const bool hounsfield =
      modality == "CT" && rescale.has(DCM_RescaleIntercept) && !top.text(DCM_ImageType).contains("LOCALIZER");
  return named.isEmpty() && hounsfield ? "HU" : QString::fromLatin1(named);
}

}  // namespace

Frame greyFrame(cv::Mat stored, const PixelFormat& format, const FrameAttributes& attributes) {
  const auto top = attributes.top();
  const auto modalityTable =
      firstTable(attributes, DCM_PixelValueTransformationSequence, DCM_ModalityLUTSequence, format.isSigned);
  const auto rescale = attributes.holding(DCM_PixelValueTransformationSequence, DCM_RescaleSlope);
  const double slope = rescale.number(DCM_RescaleSlope).value_or(1);
  const double intercept = rescale.number(DCM_RescaleIntercept).value_or(0);

  auto scale = firstUsableWindow(attributes);
  const bool signedValues = !modalityTable && (format.isSigned || intercept < 0 || slope < 0);
  if (!scale) scale = firstVoiTable(attributes, signedValues);
  const auto padding = scale ? cv::Mat() : paddingMask(stored, format, top);

  if (modalityTable) {
    std::transform(stored.begin<float>(), stored.end<float>(), stored.begin<float>(),
                   std::cref(*modalityTable));
  } else if (slope != 1 || intercept != 0) {
    stored.convertTo(stored, CV_32F, slope, intercept);
  }

  if (!scale) {
    const bool wholeSteps = !format.isFloat && std::abs(slope) >= 1;
    scale = fullRange(stored, wholeSteps ? WindowCurve::Linear : WindowCurve::LinearExact, padding);
  }
  scale->inverted =
      format.photometric == Photometric::Monochrome1 || top.text(DCM_PresentationLUTShape) == "INVERSE";
  return {.values = std::move(stored), .unit = unitOf(rescale, top), .greyScale = std::move(*scale)};
}

}  // namespace radask::dicom
