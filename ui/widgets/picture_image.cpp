#include "ui/widgets/picture_image.h"

#include <algorithm>

#include <QPainter>

#include "app/export/figure/figure.h"

namespace radask::ui {

QImage squareImage(const Picture& picture) {
  const int side = std::max(picture.width, picture.height);
  QImage square(side, side, QImage::Format_RGB32);
  square.fill(Qt::black);
  QPainter(&square).drawImage((side - picture.width) / 2, (side - picture.height) / 2, viewOf(picture));
  return square;
}

}  // namespace radask::ui
