#include "ui/viewer/hold_to_hide.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace radask::ui {

HoldToHide::HoldToHide(QWidget* viewer, std::function<void(bool)> setHidden)
    : QObject(viewer), viewer_(viewer), setHidden_(std::move(setHidden)) {
  // A held key repeats as a release and a press at once, and under X11 Qt often fails to mark them as
  // repeats. So a release counts only when no press has followed it.
  released_.setSingleShot(true);
  released_.setInterval(20);
  released_.callOnTimeout(this, [this] { setHeld(false); });
  qApp->installEventFilter(this);
}

bool HoldToHide::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::WindowDeactivate && held_) setHeld(false);  // the release will go elsewhere
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) return false;
  const auto& key = *static_cast<QKeyEvent*>(event);
  const auto* widget = qobject_cast<QWidget*>(watched);
  if (key.key() != Qt::Key_H || widget == nullptr || widget->window() != viewer_->window()) return false;
  if (!viewer_->isVisible() && !held_) return false;

  if (event->type() == QEvent::KeyRelease) {
    released_.start();
    return false;
  }
  const bool isRepeat = key.isAutoRepeat() || released_.isActive();
  released_.stop();
  if (key.modifiers().testFlag(Qt::ControlModifier)) return false;
  if (widget->testAttribute(Qt::WA_InputMethodEnabled) && !held_) {
    auto* field = qobject_cast<QLineEdit*>(watched);
    // After asking, the focus is still in the empty question box. There a tap types, and only a hold hides.
    if (field == nullptr || !isRepeat || field->text() != key.text()) return false;
    field->clear();
  }
  setHeld(true);
  return true;
}

void HoldToHide::setHeld(bool held) {
  if (std::exchange(held_, held) != held) setHidden_(held);
}

}  // namespace radask::ui
