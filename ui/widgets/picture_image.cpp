#include "ui/widgets/picture_image.h"

#include <algorithm>

#include <QPainter>

namespace radask::ui {

QImage squareImage(const Picture& picture) {
  const QImage image(picture.pixels.data(), picture.width, picture.height,
                     qsizetype{picture.width} * picture.channels,
                     picture.channels == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888);
  const int side = std::max(picture.width, picture.height);
  QImage square(side, side, QImage::Format_RGB32);
  square.fill(Qt::black);
  QPainter(&square).drawImage((side - picture.width) / 2, (side - picture.height) / 2, image);
  return square;
}

}  // namespace radask::ui
