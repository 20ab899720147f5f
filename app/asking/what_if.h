#pragma once

#include <QRectF>

#include "app/imaging/rendering.h"

namespace radask {

/// A change to the picture, to see what the answer hangs on.
struct WhatIf {
  QRectF bounds;  // in fractions of the picture
  bool isEllipse = false;
  bool keeps = false;  // the region stays and all else is hidden

  [[nodiscard]] Rendering appliedTo(Rendering rendering) const;
};

}  // namespace radask
