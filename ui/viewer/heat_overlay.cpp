#include "ui/viewer/heat_overlay.h"

namespace radask::ui {

Layer heatOverlay(const HeatMap& map, QSize imagePixels, MapStyle style) {
  const int side = style == MapStyle::Filled ? 384 : 768;
  const auto seen = seenPart(map);
  return {colouredMap(map, {side, side}, style),
          {seen.x * imagePixels.width(), seen.y * imagePixels.height(), seen.width * imagePixels.width(),
           seen.height * imagePixels.height()}};
}

}  // namespace radask::ui
