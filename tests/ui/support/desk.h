#pragma once

#include <source_location>

#include <QTemporaryDir>
#include <QTest>

#include "tests/ui/support/scripted_assistant.h"
#include "ui/application.h"
#include "ui/main_window.h"
#include "ui/viewer/viewer.h"

/// QTEST_MAIN, with the application that the window needs.
#define RADASK_WINDOW_TEST_MAIN(Test)                \
  int main(int argc, char** argv) {                  \
    const radask::ui::Application application(argv); \
    Test test;                                       \
    return QTest::qExec(&test, argc, argv);          \
  }

namespace radask::test {

/// Runs the event loop until `condition` holds. Throws, which fails the test, if it never does.
void waitUntil(const std::function<bool()>& condition,
               std::source_location where = std::source_location::current());

/// The real window, and a user's hands and eyes.
class Desk {
 public:
  /// The window is shown and active, and the model has been told to load.
  Desk(Assistant& assistant, const QString& workspace);

  ui::MainWindow window;

  /// Waits for the first slice.
  void open(const QString& path);
  /// Types, after Ctrl+L, and presses Enter.
  void ask(const QString& question);
  /// Goes to whichever widget has the focus.
  static void press(const QKeySequence& keys);
  void focusView();
  /// Clicks the visible button whose text or accessible name starts so.
  void click(const QString& text);
  /// Picks the command of that name from a menu.
  void trigger(const QString& text);
  /// Answers the file dialog that is open.
  void choosePath(const QString& path);
  /// Does for the window what a window manager would.
  void activate();
  /// Between points of the active view.
  void drag(Qt::MouseButton button, QPointF from, QPointF to);
  void turnWheel(int notches, Qt::KeyboardModifiers modifiers = {});

  /// Whether a visible label contains `text`.
  [[nodiscard]] bool says(const QString& text) const;
  /// The active view as OpenGL drew it, without text and lines.
  [[nodiscard]] QImage framebuffer() const;
  [[nodiscard]] const ui::ViewState& view() const { return viewport().view().state(); }
  [[nodiscard]] ui::Viewport& viewport() const { return find<ui::Viewer>().active(); }
  /// From 0; -1 while there is none.
  [[nodiscard]] int shownSlice() const { return view().slice ? view().slice->index : -1; }

  template <typename Widget>
  [[nodiscard]] Widget& find(QAnyStringView name = {}) const {
    auto* widget = window.findChild<Widget*>(name);
    if (widget == nullptr) throw std::logic_error("The window has no such widget.");
    return *widget;
  }
};

/// A desk with a scripted assistant and a folder of its own.
struct ScriptedParts {
  QTemporaryDir folder;
  ScriptedAssistant assistant;
};

struct ScriptedDesk : ScriptedParts, Desk {
  ScriptedDesk() : Desk(assistant, folder.filePath("workspace")) {}
};

/// The middle of the pixels that `counts`; none if there are none.
std::optional<QPointF> centreOf(const QImage& image, bool (*counts)(QRgb));
bool isColoured(QRgb pixel);
bool isWhite(QRgb pixel);

}  // namespace radask::test
