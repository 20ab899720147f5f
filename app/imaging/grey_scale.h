#pragma once

#include <optional>

#include "app/imaging/frame.h"

namespace radask {

/// Maps a frame's values, or any sampling of them, to 8 bits under `window` or else the frame's own.
/// Colour passes through, sharing its memory.
cv::Mat toEightBit(const cv::Mat& values, const GreyScale& scale, std::optional<Window> window = {});

/// The window that, under `curve`, runs from black at `lowest` to white at `highest`.
Window windowBetween(double lowest, double highest, WindowCurve curve);

/// A grey scale over the range of the finite `values` outside the mask `padding`, or of all if that is all.
GreyScale fullRange(const cv::Mat& values, WindowCurve curve, const cv::Mat& padding = {});

/// The Auto preset: from the 1st to the 99th percentile, leaving out the darkest value, which is background.
Window autoWindow(const Frame& frame);

}  // namespace radask
