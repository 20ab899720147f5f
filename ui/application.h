#pragma once

#include <QApplication>

namespace radask::ui {

/// The QApplication that the window needs: VTK's surface format, the C locale for numbers, and the theme.
class Application : public QApplication {
 public:
  /// Qt gets no arguments, or it would take options of its own out of the command line.
  explicit Application(char** argv);
};

}  // namespace radask::ui
