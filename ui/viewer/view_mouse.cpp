#include "ui/viewer/view_mouse.h"

#include <QMouseEvent>

#include "ui/viewer/image_view.h"

namespace radask::ui {
namespace {

/// A click that slips by less than this changes nothing.
constexpr double clickSlip = 4;

}  // namespace

ViewMouse::ViewMouse(ImageView* view) : QObject(view), view_(view) {
  view->setContextMenuPolicy(Qt::PreventContextMenu);  // Qt would open one on the press that begins a zoom
  view->installEventFilter(this);
}

bool ViewMouse::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto mouse = [event]() -> const QMouseEvent& { return *static_cast<QMouseEvent*>(event); };
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      press(mouse());
      return true;
    case QEvent::MouseMove:
      move(mouse());
      return true;
    case QEvent::MouseButtonRelease:
      release(mouse());
      return true;
    case QEvent::Leave:
      view_->setPointer({});
      return false;
    default:
      return false;
  }
}

void ViewMouse::press(const QMouseEvent& event) {
  start_ = event.position();
  dragging_ = false;
  const ViewState& view = view_->state();
  drag_ =
      view.slice ? beginDrag(view, view_->options().tool, event.button(), event.modifiers(), start_) : Drag();
}

void ViewMouse::move(const QMouseEvent& event) {
  const QPointF point = event.position();
  if (drag_ && view_->state().slice && (dragging_ || (point - start_).manhattanLength() >= clickSlip)) {
    dragging_ = true;
    view_->edit([&](ViewState& view) { drag_(view, point); });
  }
  view_->setPointer(point);
}

void ViewMouse::release(const QMouseEvent& event) {
  drag_ = {};
  if (event.button() == Qt::RightButton && !dragging_) Q_EMIT menuRequested(event.globalPosition().toPoint());
}

}  // namespace radask::ui
