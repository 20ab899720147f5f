#include "ui/application.h"

#include <algorithm>
#include <clocale>

#include <opencv2/core/utility.hpp>

#include <QThreadPool>

#include "ui/theme.h"
#include "ui/viewer/canvas.h"

namespace radask::ui {
namespace {

/// Runs before the QApplication is made, and gives it an argument count that outlives it.
int& prepareForQt() {
  Canvas::chooseSurfaceFormat();
  static int programNameOnly = 1;
  return programNameOnly;
}

}  // namespace

Application::Application(char** argv) : QApplication(prepareForQt(), argv) {
  setApplicationName("radask");
  setDesktopFileName("radask");
  std::setlocale(LC_NUMERIC, "C");  // Qt has just adopted the user's, under which "0.5" may read as 0
  // Tasks wait on disks, and a slice must not queue behind a thumbnail, a search and a reformat.
  QThreadPool::globalInstance()->setMaxThreadCount(std::max(8, QThread::idealThreadCount()));
  // OpenCV's threads spin after each small job, which takes a core from software OpenGL and the model.
  cv::setNumThreads(0);
  theme::apply();
}

}  // namespace radask::ui
