#include "app/export/figure/figure_picture.h"

#include <QPainter>
#include <QPainterPath>

#include "inference/error.h"

namespace radask {
namespace {

const QRectF wholePicture(0, 0, 1, 1);

void drawMap(QPainter& painter, const HeatMap& map, const FigureView& view) {
  const auto part = seenPart(map);
  const QRectF seen(part.x, part.y, part.width, part.height);
  QPainterPath unseen;
  unseen.addRect(wholePicture);
  unseen.addRect(seen);
  painter.fillPath(unseen, QColor(0, 0, 0, 170));

  const bool isFilled = view.style == MapStyle::Filled;
  const int side = isFilled ? 512 : 1400;
  const auto rgba = colouredMap(map, {side, side}, view.style);
  painter.setOpacity(isFilled ? view.opacity : std::min(1.0, 2 * view.opacity));
  painter.drawImage(seen, QImage(rgba.data, side, side, QImage::Format_RGBA8888));
  painter.setOpacity(1);
}

/// On a dark plate, to be legible on bone and air alike.
void drawLabel(QPainter& painter, const QRect& area, Qt::Alignment place, const QString& text,
               QColor colour) {
  if (text.isEmpty()) return;
  const auto flags = static_cast<int>(place.toInt());
  painter.fillRect(painter.boundingRect(area, flags, text).adjusted(-6, 0, 6, 0), QColor(0, 0, 0, 170));
  painter.setPen(colour);
  painter.drawText(area, flags, text);
}

void drawMark(QPainter& painter, const FigureMark& mark, const QTransform& toImage, const QRect& area) {
  const QColor green(0x7e, 0xe7, 0xa8);
  const QLineF span = toImage.map(mark.span);
  const QRectF box = QRectF(span.p1(), span.p2()).normalized();
  if (!area.intersects(box.toAlignedRect().adjusted(0, 0, 1, 1))) return;
  QPainterPath shape;
  mark.isEllipse ? shape.addEllipse(box) : shape.addPolygon(QPolygonF({span.p1(), span.p2()}));
  painter.strokePath(shape, QPen(Qt::black, area.width() / 220.0));
  painter.strokePath(shape, QPen(green, area.width() / 480.0));
  QRect label({}, painter.fontMetrics().size(0, mark.caption));
  label.moveCenter(box.center().toPoint());
  label.moveLeft(std::min(qRound(box.right()) + 20, area.right() - label.width()));
  drawLabel(painter, label, Qt::AlignLeft, mark.caption, green);
}

}  // namespace

QImage drawPicture(const Figure& figure, int width) {
  const FigureView& view = figure.view;
  const auto toPlane = view.crop.isNull() ? QTransform::fromScale(figure.picture.width, figure.picture.height)
                                          : view.fromFractions;
  const QRectF shown =
      view.crop.isNull() ? toPlane.mapRect(wholePicture) : toPlane.mapRect(wholePicture) & view.crop;
  if (shown.isEmpty()) throw Error("None of the picture is in view. Reset the view first.");
  const double scale = width / std::max(shown.width(), shown.height());
  const QRectF target((width - scale * shown.width()) / 2, 0, scale * shown.width(), scale * shown.height());
  const auto toImage = toPlane * QTransform::fromTranslate(-shown.left(), -shown.top()) *
                       QTransform::fromScale(scale, scale) * QTransform::fromTranslate(target.left(), 0);

  QImage image(width, std::max(1, qRound(target.height())), QImage::Format_RGB32);
  image.fill(Qt::black);
  QPainter painter(&image);
  painter.setClipRect(target);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.setTransform(toImage);
  auto pixels = viewOf(figure.picture).convertToFormat(QImage::Format_RGB32);
  if (view.inverted) pixels.invertPixels();
  // QPainter only interpolates, which drops fine detail and makes moiré when it shrinks.
  if (const double size = std::sqrt(std::abs(toImage.determinant()) / pixels.width() / pixels.height());
      size < 1)
    pixels = pixels.transformed(QTransform::fromScale(size, size), Qt::SmoothTransformation);
  painter.drawImage(wholePicture, pixels);
  if (figure.map) drawMap(painter, figure.map->heat, view);

  painter.resetTransform();
  painter.setRenderHint(QPainter::Antialiasing);
  const int unit = width / 56;
  const QRect area = target.toRect().adjusted(unit / 2, unit / 3, -unit / 2, -unit / 3);
  painter.setFont(figureFont(unit));
  for (const auto& mark : view.marks) drawMark(painter, mark, toImage, area);
  painter.setFont(figureFont(unit * 5 / 4, QFont::Bold));
  drawLabel(painter, area, Qt::AlignLeft | Qt::AlignVCenter, view.letters.left, Qt::white);
  drawLabel(painter, area, Qt::AlignRight | Qt::AlignVCenter, view.letters.right, Qt::white);
  drawLabel(painter, area, Qt::AlignTop | Qt::AlignHCenter, view.letters.top, Qt::white);
  drawLabel(painter, area, Qt::AlignBottom | Qt::AlignHCenter, view.letters.bottom, Qt::white);
  return image;
}

QFont figureFont(int pixels, QFont::Weight weight) {
  QFont font("DejaVu Sans", -1, weight);
  font.setPixelSize(pixels);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

}  // namespace radask
