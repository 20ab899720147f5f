// Times the real window, from an input event until the frame that shows its effect has been swapped.

#include <algorithm>
#include <cmath>
#include <format>
#include <iostream>

#include <opencv2/core.hpp>

#include <QDir>
#include <QElapsedTimer>
#include <QOpenGLWidget>

#include "app/studies/importing.h"
#include "app/workspace/workspace.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/ui/support/desk.h"

using namespace radask;
using namespace radask::test;

namespace {

constexpr int framesPerCase = 100;
constexpr int seriesLength = 500;
constexpr int libraryImages = 100'000;
constexpr int imagesPerStudy = 20;

QString fileIn(const QString& folder, int number) {
  QDir().mkpath(folder);
  return QString("%1/%2").arg(folder).arg(number);
}

/// Uncompressed 12-bit noise.
void writeSeries(const QString& folder, const QByteArray& uid, int side, int slices) {
  const auto size = QByteArray::number(side);
  auto slice = ctSlice(0, {{"Rows", size}, {"Columns", size}, {"SeriesInstanceUID", uid}});
  slice.samples.resize(static_cast<std::size_t>(side) * side);
  cv::randu(slice.samples, 0, 4096);
  for (int z = 0; z < slices; ++z) {
    slice.attributes["ImagePositionPatient"] = "0|0|" + QByteArray::number(z);
    slice.write(fileIn(folder, z));
  }
}

/// One patient, study and series for every few images.
void writeLibrary(const QDir& data) {
  for (int image = 0; image < libraryImages; ++image) {
    const auto study = QByteArray::number(image / imagesPerStudy);
    ctSlice(image,
            {{"PatientID", study}, {"StudyInstanceUID", "2." + study}, {"SeriesInstanceUID", "3." + study}})
        .write(fileIn(data.filePath("library/" + study), image));
  }
  Workspace workspace(data.filePath("workspace"));
  importPaths(workspace, {data.filePath("library")}, ImportMode::Add,
              [](const ImportBatch&) { return true; });
}

double millisecondsOf(const std::function<void()>& work) {
  QElapsedTimer timer;
  timer.start();
  work();
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// From `act` until a frame is on screen for which `done` holds.
double timeToScreen(Desk& desk, const std::function<void()>& act, const std::function<bool()>& done) {
  QEventLoop loop;
  QObject::connect(desk.viewport().findChild<QOpenGLWidget*>(), &QOpenGLWidget::frameSwapped, &loop, [&] {
    if (done() && desk.viewport().view().isDrawn()) loop.quit();
  });
  return millisecondsOf([&] {
    act();
    loop.exec();
  });
}

void report(std::string_view what, double milliseconds) {
  std::cout << std::format("{:<46}{:7.1f} ms\n", what, milliseconds);
}

void timeFrames(std::string_view what, const std::function<double(int frame)>& timeFrame) {
  std::vector<double> times;
  times.reserve(framesPerCase);
  for (int frame = 0; frame < framesPerCase; ++frame) times.push_back(timeFrame(frame));
  std::ranges::sort(times);
  std::cout << std::format("{:<46}{:7.1f} ms median, {:.1f} ms 95th percentile\n", what,
                           times[times.size() / 2], times[times.size() * 95 / 100]);
}

void timeDrag(Desk& desk, std::string_view what, Qt::MouseButton button) {
  ui::ImageView& view = desk.viewport().view();
  const QPoint middle = view.rect().center();
  QTest::mousePress(&view, button, {}, middle);
  timeFrames(what, [&](int frame) {
    const QPoint point = middle + (60 * QPointF(std::cos(frame / 10.0), std::sin(frame / 10.0))).toPoint();
    return timeToScreen(desk, [&] { QTest::mouseMove(&view, point); }, [] { return true; });
  });
  QTest::mouseRelease(&view, button);
  Desk::press(Qt::Key_Escape);
}

void timeOpening(Desk& desk, std::string_view what, const QString& path) {
  const auto before = desk.viewport().stack();
  report(what, timeToScreen(
                   desk, [&] { desk.window.open({path}); },
                   [&] { return desk.viewport().stack() != before && desk.view().slice; }));
}

void timeViewer(const QDir& data) {
  ScriptedDesk desk;
  desk.window.resize(1600, 1000);
  waitUntil([&] { return desk.says("No studies yet"); });

  timeOpening(desk, "Radiograph: import and first picture", data.filePath("radiograph/0"));
  timeDrag(desk, "Radiograph: window and level", Qt::LeftButton);
  timeDrag(desk, "Radiograph: zoom", Qt::RightButton);
  timeDrag(desk, "Radiograph: pan", Qt::MiddleButton);

  timeOpening(desk, "CT: import and first slice", data.filePath("ct"));
  waitUntil([&] { return desk.view().sliceCount == seriesLength && desk.view().slice; });
  timeFrames("CT: scrolling to slices not yet seen", [&](int /*frame*/) {
    const int next = desk.shownSlice() + 1;
    return timeToScreen(desk, [] { Desk::press(Qt::Key_Down); }, [&] { return desk.shownSlice() == next; });
  });
  timeDrag(desk, "CT: window and level", Qt::LeftButton);
  desk.ask("Which organ is shown?");
  waitUntil([&] { return desk.view().shownHeat() != nullptr; });
  desk.focusView();
  timeDrag(desk, "CT: window and level under a heat map", Qt::LeftButton);
}

void timeLibrary(const QDir& data) {
  ScriptedAssistant assistant;
  std::optional<Desk> desk;
  report("Window on 100,000 images, studies listed", millisecondsOf([&] {
           desk.emplace(assistant, data.filePath("workspace"));
           waitUntil([&] { return desk->says(QString("%L1 studies").arg(libraryImages / imagesPerStudy)); });
           desk->window.repaint();
         }));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: window_bench FOLDER\nA new FOLDER is filled with 0.7 GB of images, which later runs "
                 "reuse.\n";
    return 2;
  }
  const ui::Application application(argv);
  const QDir data(argv[1]);
  if (!data.exists("ct")) {
    writeSeries(data.filePath("radiograph"), "1.1", 3000, 1);
    writeSeries(data.filePath("ct"), "1.2", 512, seriesLength);
    writeLibrary(data);
  }
  timeViewer(data);
  timeLibrary(data);
}
