#include "ui/review/desk/box_layer.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/theme.h"
#include "ui/viewer/image_view.h"

namespace radask::ui {

BoxLayer::BoxLayer(ImageView* view) : QWidget(view), view_(view) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  view->installEventFilter(this);
}

void BoxLayer::setBoxes(QSize keptSize, QList<QRectF> own, QList<QRectF> others) {
  keptSize_ = keptSize;
  own_ = std::move(own);
  others_ = std::move(others);
  corner_.reset();
  update();
}

void BoxLayer::removeLast() {
  if (!own_.isEmpty()) own_.removeLast();
  update();
}

void BoxLayer::setDrawing(bool drawing) {
  isDrawing_ = drawing;
  view_->setCursor(drawing ? Qt::CrossCursor : Qt::ArrowCursor);
}

QTransform BoxLayer::pictureToView() const {
  const ViewTransform& transform = view_->state().transform;
  const QSizeF frame = transform.imageRect().size();
  return QTransform::fromScale(frame.width() / keptSize_.width(), frame.height() / keptSize_.height()) *
         transform.imageToView();
}

QRectF BoxLayer::boxTo(QPointF viewPoint) const {
  return pictureToView().inverted().mapRect(QRectF(*corner_, viewPoint).normalized()).toRect() &
         QRect({}, keptSize_);
}

bool BoxLayer::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) resize(view_->size());
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (mouse == nullptr || !view_->state().slice) return false;
  if (isDrawing_ && mouse->isBeginEvent() && mouse->button() == Qt::LeftButton &&
      mouse->modifiers() == Qt::NoModifier)
    corner_ = mouse->position();
  if (!corner_) return false;
  dragged_ = boxTo(mouse->position());
  if (mouse->isEndEvent()) {
    if (!dragged_.isEmpty()) own_ << dragged_;
    corner_.reset();
  }
  update();
  return true;
}

void BoxLayer::paintEvent(QPaintEvent* /*event*/) {
  if (!view_->state().slice || view_->options().overlaysHidden) return;
  QPainter painter(this);
  const auto draw = [&](const QRectF& box, const QPen& pen) {
    for (const QPen& each : {QPen(Qt::black, 4), pen}) {
      painter.setPen(each);
      painter.drawRect(pictureToView().mapRect(box));
    }
  };
  for (const QRectF& box : others_) draw(box, QPen(theme::accent, 2, Qt::DashLine));
  for (const QRectF& box : own_) draw(box, QPen(theme::measurement, 2));
  if (corner_) draw(dragged_, QPen(theme::measurement, 2));
}

}  // namespace radask::ui
