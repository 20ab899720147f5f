#pragma once

#include <opencv2/core/mat.hpp>

#include "inference/engine/picture.h"

namespace radask {

enum class MapStyle { Filled, Contours };

/// The RGBA of a value from 0 to 1: inferno, which is perceptually uniform, fading out towards 0 so that cold
/// anatomy stays clear.
cv::Vec4b mapColour(double value);

/// The part of a picture that its map covers, in fractions of the picture.
cv::Rect2d seenPart(const HeatMap& map);

/// That part of the map, smoothed and coloured, as RGBA pixels of this size.
cv::Mat4b colouredMap(const HeatMap& map, cv::Size size, MapStyle style);

}  // namespace radask
