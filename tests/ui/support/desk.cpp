#include "tests/ui/support/desk.h"

#include <algorithm>

#include <QAbstractButton>
#include <QAction>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QOpenGLWidget>
#include <QWheelEvent>

#include "inference/error.h"

namespace radask::test {

void waitUntil(const std::function<bool()>& condition, std::source_location where) {
  constexpr int patienceMs = 30'000;
  if (!QTest::qWaitFor(condition, patienceMs))
    throw Error("Waited in vain at {}:{}", where.file_name(), where.line());
}

Desk::Desk(Assistant& assistant, const QString& workspace) : window(assistant, workspace) {
  window.resize(1366, 740);
  window.show();
  activate();
  assistant.load();
}

void Desk::activate() {
  window.activateWindow();
  waitUntil([this] { return QApplication::activeWindow() == &window && window.windowHandle()->isExposed(); });
}

void Desk::open(const QString& path) {
  const auto before = viewport().stack();
  window.open({path});
  waitUntil([&] { return viewport().stack() != before && view().slice; });
}

void Desk::ask(const QString& question) {
  press(Qt::CTRL | Qt::Key_L);
  QTest::keyClicks(QApplication::focusWidget(), question);
  press(Qt::Key_Return);
}

void Desk::press(const QKeySequence& keys) {
  for (int place = 0; place < keys.count(); ++place) {
    QTest::keyClick(QApplication::focusWidget(), keys[place].key(), keys[place].keyboardModifiers());
  }
}

void Desk::focusView() { QTest::mouseClick(&viewport().view(), Qt::LeftButton); }

void Desk::click(const QString& text) {
  QAbstractButton* found = nullptr;
  waitUntil([&] {
    for (auto* button : window.findChildren<QAbstractButton*>()) {
      const bool named = button->text().startsWith(text) || button->accessibleName().startsWith(text);
      if (named && button->isVisible() && button->isEnabled() && found == nullptr) found = button;
    }
    return found != nullptr;
  });
  QTest::mouseClick(found, Qt::LeftButton);
}

void Desk::trigger(const QString& text) {
  const auto actions = window.findChildren<QAction*>();
  const auto found =
      std::ranges::find_if(actions, [&](const QAction* each) { return each->text().startsWith(text); });
  if (found == actions.end()) throw std::logic_error("The window has no such command.");
  (*found)->trigger();
}

void Desk::choosePath(const QString& path) {
  auto* field = find<QFileDialog>().findChild<QLineEdit*>();
  field->setText(path);
  QTest::keyClick(field, Qt::Key_Return);
  waitUntil([this] { return window.findChild<QFileDialog*>() == nullptr; });
}

void Desk::drag(Qt::MouseButton button, QPointF from, QPointF to) {
  QWidget* target = &viewport().view();
  const auto send = [&](QEvent::Type type, QPointF point, Qt::MouseButton changed, Qt::MouseButtons held) {
    QMouseEvent event(type, point, target->mapToGlobal(point), changed, held,
                      {});  // QTest would round the point
    QApplication::sendEvent(target, &event);
  };
  send(QEvent::MouseButtonPress, from, button, button);
  send(QEvent::MouseMove, (from + to) / 2, Qt::NoButton, button);
  send(QEvent::MouseMove, to, Qt::NoButton, button);
  send(QEvent::MouseButtonRelease, to, button, {});
}

void Desk::turnWheel(int notches, Qt::KeyboardModifiers modifiers) {
  const QWidget& target = viewport().view();
  QTest::wheelEvent(window.windowHandle(), target.mapTo(&window, target.rect().center()),
                    {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, modifiers);
}

bool Desk::says(const QString& text) const {
  return std::ranges::any_of(window.findChildren<QLabel*>(), [&text](const QLabel* label) {
    return label->isVisible() && label->text().contains(text);
  });
}

QImage Desk::framebuffer() const {
  waitUntil([this] { return viewport().view().isDrawn(); });
  return viewport().findChild<QOpenGLWidget*>()->grabFramebuffer();
}

std::optional<QPointF> centreOf(const QImage& image, bool (*counts)(QRgb)) {
  QPointF sum;
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (!counts(image.pixel(x, y))) continue;
      sum += QPointF(x + 0.5, y + 0.5);
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count / image.devicePixelRatio()) : std::nullopt;
}

bool isColoured(QRgb pixel) { return qRed(pixel) - qBlue(pixel) > 60; }

bool isWhite(QRgb pixel) { return std::min({qRed(pixel), qGreen(pixel), qBlue(pixel)}) > 160; }

}  // namespace radask::test
