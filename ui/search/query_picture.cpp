#include "ui/search/query_picture.h"

#include <algorithm>

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include "ui/theme.h"
#include "ui/widgets/picture_image.h"

namespace radask::ui {

QueryPicture::QueryPicture() {
  setFixedSize(260, 260);
  setCursor(Qt::CrossCursor);
  setAccessibleName(tr("Picture to search by"));
}

void QueryPicture::setPicture(const Picture& picture) {
  square_ = squareImage(picture).scaledToWidth(2 * width(), Qt::SmoothTransformation);
  size_ = QSizeF(picture.width, picture.height);
  region_ = whole;
  update();
}

QRectF QueryPicture::frame() const {
  QRectF fitted({}, size_.scaled(size(), Qt::KeepAspectRatio));
  fitted.moveCenter(QRectF(rect()).center());
  return fitted;
}

QPointF QueryPicture::fractionsAt(QPointF point) const {
  const QRectF picture = frame();
  return {std::clamp((point.x() - picture.left()) / picture.width(), 0.0, 1.0),
          std::clamp((point.y() - picture.top()) / picture.height(), 0.0, 1.0)};
}

void QueryPicture::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(rect(), square_);
  if (region_ == whole) return;
  const QRectF picture = frame();
  const QRectF box =
      QTransform(picture.width(), 0, 0, picture.height(), picture.left(), picture.top()).mapRect(region_);
  QPainterPath outside;
  outside.addRect(rect());
  outside.addRect(box);
  painter.fillPath(outside, QColor(0, 0, 0, 150));
  painter.setPen(QPen(theme::accent, 2));
  painter.drawRect(box);
}

void QueryPicture::mousePressEvent(QMouseEvent* event) { dragStart_ = fractionsAt(event->position()); }

void QueryPicture::mouseMoveEvent(QMouseEvent* event) {
  region_ = QRectF(dragStart_, fractionsAt(event->position())).normalized();
  update();
}

void QueryPicture::mouseReleaseEvent(QMouseEvent* event) {
  constexpr double leastSide = 0.03;  // anything smaller is a click
  mouseMoveEvent(event);
  if (std::min(region_.width(), region_.height()) < leastSide) region_ = whole;
  Q_EMIT regionChanged();
}

}  // namespace radask::ui
