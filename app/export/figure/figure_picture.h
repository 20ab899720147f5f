#pragma once

#include <QFont>

#include "app/export/figure/figure.h"

namespace radask {

/// The part of a figure above its caption: `width` wide, and at most as tall.
QImage drawPicture(const Figure& figure, int width);

QFont figureFont(int pixels, QFont::Weight weight = QFont::Normal);

}  // namespace radask
