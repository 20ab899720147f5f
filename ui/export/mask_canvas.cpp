#include "ui/export/mask_canvas.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/theme.h"

namespace radask::ui {

MaskCanvas::MaskCanvas() {
  setAccessibleName(tr("Picture"));
  setMinimumSize(320, 240);
  setCursor(Qt::CrossCursor);
}

void MaskCanvas::setPicture(QImage picture, Masks masks) {
  picture_ = std::move(picture);
  fitted_ = {};
  masks_ = std::move(masks);
  corner_.reset();
  update();
  Q_EMIT masksChanged();
}

void MaskCanvas::removeLast() {
  if (!masks_.isEmpty()) masks_.removeLast();
  update();
  Q_EMIT masksChanged();
}

/// With a margin, so that a drag can begin outside the picture and cover its very edge.
QTransform MaskCanvas::pictureToView() const {
  const QSizeF shown = QSizeF(picture_.size()).scaled(size().shrunkBy({12, 12, 12, 12}), Qt::KeepAspectRatio);
  const double scale = shown.width() / picture_.width();
  return {scale, 0, 0, scale, (width() - shown.width()) / 2, (height() - shown.height()) / 2};
}

void MaskCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().dark());
  if (picture_.isNull()) return;
  const QRect area = pictureToView().mapRect(picture_.rect());
  if (const QSize pixels = area.size() * devicePixelRatio(); fitted_.size() != pixels)
    fitted_ = picture_.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  painter.drawImage(area, fitted_);
  painter.setPen(QPen(theme::warning, 1));
  if (corner_) painter.drawRect(pictureToView().mapRect(dragged_));
  painter.setBrush(Qt::black);
  for (const QRectF& mask : std::as_const(masks_)) painter.drawRect(pictureToView().mapRect(mask));
}

void MaskCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || picture_.isNull()) return;
  corner_ = event->position();
  dragged_ = {};
}

void MaskCanvas::mouseMoveEvent(QMouseEvent* event) {
  if (!corner_) return;
  const QRectF inView = QRectF(*corner_, event->position()).normalized();
  dragged_ = inView.isEmpty() ? QRect()
                              : pictureToView().inverted().mapRect(inView).toAlignedRect() & picture_.rect();
  update();
}

void MaskCanvas::mouseReleaseEvent(QMouseEvent* event) {
  if (!corner_) return;
  mouseMoveEvent(event);
  corner_.reset();
  if (!dragged_.isEmpty()) masks_ << dragged_;
  Q_EMIT masksChanged();
}

}  // namespace radask::ui
