#pragma once

#include <QString>

#include "app/asking/map_colours.h"

namespace radask {

/// Replaces the file in one step.
void writePng(const QString& path, const Picture& picture);

/// The picture with the map laid over it. What lies outside the map, and so was not seen, is darkened.
Picture withOverlay(const Picture& picture, const HeatMap& map, MapStyle style = MapStyle::Filled);

}  // namespace radask
