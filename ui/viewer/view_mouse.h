#pragma once

#include <QObject>

#include "ui/viewer/drags.h"

class QMouseEvent;

namespace radask::ui {

class ImageView;

/// Turns the mouse's events in a view into drags, the probe, and a right click that is not a drag.
class ViewMouse : public QObject {
  Q_OBJECT

 public:
  explicit ViewMouse(ImageView* view);

 Q_SIGNALS:
  void menuRequested(QPoint globalPoint);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void press(const QMouseEvent& event);
  void move(const QMouseEvent& event);
  void release(const QMouseEvent& event);

  ImageView* view_;
  Drag drag_;
  QPointF start_;
  bool dragging_ = false;
};

}  // namespace radask::ui
