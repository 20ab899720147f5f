#pragma once

#include <QColor>

#include "inference/engine/picture.h"
#include "ui/viewer/layer.h"

namespace radask::ui {

/// The colour of a heat value from 0 to 1: inferno, fading out towards 0 so that cold anatomy stays clear.
QColor heatColour(double value);

/// A map, smoothed and coloured, over the part of an image that the model saw.
Layer heatOverlay(const HeatMap& map, QSize imagePixels);

}  // namespace radask::ui
