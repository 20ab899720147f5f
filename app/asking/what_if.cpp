#include "app/asking/what_if.h"

#include "inference/explain/hiding.h"

namespace radask {

Rendering WhatIf::appliedTo(Rendering rendering) const {
  rendering.picture = withHidden(std::move(rendering.picture), [&](double x, double y) {
    const double across = 2 * (x - bounds.center().x()) / bounds.width();
    const double down = 2 * (y - bounds.center().y()) / bounds.height();
    const bool isInside = isEllipse ? across * across + down * down <= 1 : bounds.contains(x, y);
    return isInside != keeps;
  });
  return rendering;
}

}  // namespace radask
