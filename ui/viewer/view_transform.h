#pragma once

#include <QTransform>

namespace radask::ui {

/// Where an image lies in a view. Both have y pointing down, and image pixel (x, y) covers [x, x + 1).
class ViewTransform {
 public:
  /// `pixelAspect` is a pixel's height over its width.
  void setImage(QSize pixels, double pixelAspect);
  void setViewSize(QSizeF size) { viewSize_ = size; }

  void panBy(QPointF viewOffset) { pan_ += viewOffset; }
  /// Keeps the image still at `viewPoint`.
  void zoomBy(double factor, QPointF viewPoint);
  void rotateClockwise() { turn(QTransform().rotate(90)); }
  void flipHorizontally() { turn(QTransform::fromScale(-1, 1)); }
  void flipVertically() { turn(QTransform::fromScale(1, -1)); }
  /// Undoes zoom and pan.
  void fit();
  /// Undoes rotations and flips too.
  void reset();

  [[nodiscard]] QTransform imageToView() const;
  [[nodiscard]] QPointF toImage(QPointF viewPoint) const { return imageToView().inverted().map(viewPoint); }
  [[nodiscard]] QRect imageRect() const { return {QPoint(), imagePixels_}; }
  /// The image pixels that can be seen.
  [[nodiscard]] QRect visiblePixels() const;
  /// The size of one image pixel in the view, before any rotation.
  [[nodiscard]] QSizeF pixelSize() const;
  /// The edge of the image that now faces an edge of the view.
  [[nodiscard]] Qt::Edge imageEdgeAt(Qt::Edge viewEdge) const;
  [[nodiscard]] bool isMirrored() const { return turn_.determinant() < 0; }

 private:
  void turn(const QTransform& step);
  [[nodiscard]] QPointF viewCentre() const { return QRectF({}, viewSize_).center(); }

  QSize imagePixels_{1, 1};
  double pixelAspect_ = 1;
  QSizeF viewSize_{1, 1};
  QTransform turn_;  // quarter turns and flips
  double zoom_ = 1;  // 1 fits the view
  QPointF pan_;
};

}  // namespace radask::ui
