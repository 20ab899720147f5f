#pragma once

#include "app/asking/map_colours.h"
#include "ui/viewer/layer.h"

namespace radask::ui {

/// A map, smoothed and coloured, over the part of an image that the model saw.
Layer heatOverlay(const HeatMap& map, QSize imagePixels, MapStyle style = MapStyle::Filled);

}  // namespace radask::ui
