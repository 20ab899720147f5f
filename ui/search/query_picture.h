#pragma once

#include <QWidget>

#include "inference/engine/picture.h"

namespace radask::ui {

/// The picture that is searched by. A drag draws the region to search by, and a click takes all of it again.
class QueryPicture : public QWidget {
  Q_OBJECT

 public:
  QueryPicture();

  void setPicture(const Picture& picture);
  /// In fractions of the picture.
  [[nodiscard]] QRectF region() const { return region_; }

 Q_SIGNALS:
  void regionChanged();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  static constexpr QRectF whole{0, 0, 1, 1};

  /// Where the picture lies in the widget.
  [[nodiscard]] QRectF frame() const;
  [[nodiscard]] QPointF fractionsAt(QPointF point) const;

  QImage square_;
  QSizeF size_{1, 1};
  QRectF region_ = whole;
  QPointF dragStart_;
};

}  // namespace radask::ui
