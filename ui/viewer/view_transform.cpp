#include "ui/viewer/view_transform.h"

#include <algorithm>
#include <array>

namespace radask::ui {
namespace {

constexpr double smallestZoom = 0.2;
constexpr double largestZoom = 64;

QPoint outwardDirection(Qt::Edge edge) {
  return {int{edge == Qt::RightEdge} - int{edge == Qt::LeftEdge},
          int{edge == Qt::BottomEdge} - int{edge == Qt::TopEdge}};
}

}  // namespace

void ViewTransform::setImage(QSize pixels, double pixelAspect) {
  imagePixels_ = pixels;
  pixelAspect_ = pixelAspect;
}

void ViewTransform::zoomBy(double factor, QPointF viewPoint) {
  const QPointF anchor = toImage(viewPoint);
  zoom_ = std::clamp(zoom_ * factor, smallestZoom, largestZoom);
  pan_ += viewPoint - imageToView().map(anchor);
}

void ViewTransform::fit() {
  zoom_ = 1;
  pan_ = {};
}

void ViewTransform::reset() {
  fit();
  turn_.reset();
}

void ViewTransform::turn(const QTransform& step) {
  turn_ *= step;
  pan_ = step.map(pan_);  // what is in the middle of the view stays there
}

QSizeF ViewTransform::pixelSize() const {
  const QSizeF turned =
      turn_.mapRect(QRectF(0, 0, imagePixels_.width(), imagePixels_.height() * pixelAspect_)).size();
  const double fitted = std::min(viewSize_.width() / turned.width(), viewSize_.height() / turned.height());
  return QSizeF(1, pixelAspect_) * fitted * zoom_;
}

QTransform ViewTransform::imageToView() const {
  const QPointF imageCentre = QRectF(imageRect()).center();
  const QSizeF scale = pixelSize();
  const QPointF place = viewCentre() + pan_;
  return QTransform::fromTranslate(-imageCentre.x(), -imageCentre.y()) *
         QTransform::fromScale(scale.width(), scale.height()) * turn_ *
         QTransform::fromTranslate(place.x(), place.y());
}

QRect ViewTransform::visiblePixels() const {
  const QRect seen = imageToView().inverted().mapRect(QRectF({}, viewSize_)).toAlignedRect();
  return seen.adjusted(-1, -1, 1, 1) & imageRect();  // interpolation reaches one pixel further
}

Qt::Edge ViewTransform::imageEdgeAt(Qt::Edge viewEdge) const {
  constexpr std::array edges{Qt::LeftEdge, Qt::TopEdge, Qt::RightEdge, Qt::BottomEdge};
  return *std::ranges::find(edges, outwardDirection(viewEdge),
                            [this](Qt::Edge edge) { return turn_.map(outwardDirection(edge)); });
}

}  // namespace radask::ui
