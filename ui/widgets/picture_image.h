#pragma once

#include <QImage>

#include "inference/engine/picture.h"

namespace radask::ui {

/// A picture in the middle of a black square.
QImage squareImage(const Picture& picture);

}  // namespace radask::ui
