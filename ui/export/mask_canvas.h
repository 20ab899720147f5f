#pragma once

#include <QImage>
#include <QWidget>

#include "app/privacy/privacy_store.h"

namespace radask::ui {

/// A whole picture, on which a drag adds a mask.
class MaskCanvas : public QWidget {
  Q_OBJECT

 public:
  MaskCanvas();

  void setPicture(QImage picture, Masks masks);
  [[nodiscard]] const Masks& masks() const { return masks_; }
  void removeLast();

 Q_SIGNALS:
  void masksChanged();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QTransform pictureToView() const;

  QImage picture_;
  QImage fitted_;
  Masks masks_;
  std::optional<QPointF> corner_;  // in the view, where a drag began
  QRectF dragged_;
};

}  // namespace radask::ui
