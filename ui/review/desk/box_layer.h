#pragma once

#include <QWidget>

namespace radask::ui {

class ImageView;

/// The sheet over an image on which boxes are shown and drawn. They are in pixels of the kept picture, so
/// they stay on their anatomy under any zoom.
class BoxLayer : public QWidget {
  Q_OBJECT

 public:
  explicit BoxLayer(ImageView* view);

  void setBoxes(QSize keptSize, QList<QRectF> own, QList<QRectF> others);
  [[nodiscard]] const QList<QRectF>& boxes() const { return own_; }
  void removeLast();
  /// While on, the left button draws instead of setting the window.
  void setDrawing(bool drawing);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QTransform pictureToView() const;
  [[nodiscard]] QRectF boxTo(QPointF viewPoint) const;

  ImageView* view_;
  QSize keptSize_{1, 1};
  QList<QRectF> own_;
  QList<QRectF> others_;
  bool isDrawing_ = false;
  std::optional<QPointF> corner_;  // in the view, where a drag began
  QRectF dragged_;
};

}  // namespace radask::ui
