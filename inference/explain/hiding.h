#pragma once

#include <functional>

#include "inference/engine/picture.h"

namespace radask {

/// Says whether a point, in fractions of a picture from its top left corner, belongs to some part of it.
using PicturePart = std::function<bool(double x, double y)>;

/// The picture with a part painted in the picture's mean colour. Black would look like air.
Picture withHidden(Picture picture, const PicturePart& part);

/// The fifth of a map's cells that are hottest.
PicturePart hottestFifthOf(const HeatMap& map);

}  // namespace radask
