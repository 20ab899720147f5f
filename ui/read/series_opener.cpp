#include "ui/read/series_opener.h"

#include <algorithm>

#include "app/datasets/question.h"
#include "app/format.h"
#include "app/studies/slices/named_slice.h"
#include "app/studies/slices/reformat_stack.h"
#include "inference/error.h"
#include "ui/studies/imports.h"
#include "ui/studies/in_workspace.h"
#include "ui/viewer/viewer.h"
#include "ui/when_done.h"

namespace radask::ui {
namespace {

/// Begins at `firstFile` if that is one of the series' files; else a volume in its middle, a clip at its
/// start.
ShownStack stackOf(const StudyLibrary& library, const QStringList& files, const QString& firstFile = {}) {
  const auto exists = [](const QString& path) { return QFile::exists(path); };
  if (!files.isEmpty() && std::ranges::none_of(files, exists)) {
    throw Error("This series' files are no longer in {}. Choose Manage, then Locate moved files.",
                QFileInfo(files.front()).path());
  }
  const auto source = std::make_shared<const FileStack>(files);
  const auto first = files.indexOf(firstFile);
  return {.series = library.seriesOf(files.front()).value_or(SeriesEntry()),
          .source = source,
          .stack = source,
          .firstSlice = static_cast<int>(first >= 0 ? first : files.size() / 2)};
}

QStringList filesOf(const FileStack& stack) {
  QStringList files;
  for (int index = 0; index < stack.size(); ++index) files << stack.path(index);
  files.removeDuplicates();  // the frames of one file
  return files;
}

/// Each on its own file's slice, in a series that has grown.
std::vector<Measurement> movedMeasurements(const std::vector<Measurement>& measurements,
                                           const FileStack& from, const FileStack& to) {
  const auto files = filesOf(to);
  std::vector<Measurement> moved;
  for (auto measurement : measurements) {
    measurement.slice = static_cast<int>(files.indexOf(from.path(measurement.slice)));
    if (measurement.slice >= 0 && files.size() == to.size()) moved.push_back(std::move(measurement));
  }
  return moved;
}

}  // namespace

SeriesOpener::SeriesOpener(QString workspaceFolder, Imports& imports, Viewer& viewer)
    : QObject(&viewer), workspaceFolder_(std::move(workspaceFolder)), imports_(imports), viewer_(viewer) {
  connect(&imports, &Imports::finished, this, qOverload<>(&SeriesOpener::catchUp));
  for (auto* viewport : viewer.viewports()) {
    // An import may have ended while this stack was opening.
    connect(viewport, &Viewport::stackChanged, this, [this, viewport] {
      if (!imports_.isRunning()) catchUp(*viewport);
    });
  }
}

void SeriesOpener::openPaths(const QStringList& paths) {
  const auto seriesAround = [folder = workspaceFolder_, paths](const QString& image) {
    Workspace workspace(folder);
    const StudyLibrary library(workspace);
    const auto series = library.seriesOf(image);
    const bool wasNamed = paths.size() == 1 && QFileInfo(paths.front()).absoluteFilePath() == image;
    return stackOf(library, series ? library.files(series->id) : QStringList(), wasNamed ? image : QString());
  };
  viewer_.active().open(imports_.start(paths).then(QtFuture::Launch::Async, seriesAround));
}

void SeriesOpener::openSeries(qint64 seriesId) {
  viewer_.active().open(inWorkspace(workspaceFolder_, [seriesId](Workspace& workspace) {
    const StudyLibrary library(workspace);
    return stackOf(library, library.files(seriesId));
  }));
}

void SeriesOpener::openPicture(const PictureRequest& picture, Viewport& viewport) {
  viewport.open(inWorkspace(workspaceFolder_, [picture](Workspace& workspace) {
    const StudyLibrary library(workspace);
    const auto series = library.seriesOf(picture.path);
    if (!QFile::exists(picture.path)) throw Error("That picture's file has been moved or deleted.");
    auto shown =
        stackOf(library, series ? library.files(series->id) : QStringList{picture.path}, picture.path);
    shown.firstSlice = shown.source->indexOf({.path = picture.path, .frame = picture.frameNumber()})
                           .value_or(shown.firstSlice);
    shown.firstWindow = picture.chosenWindow();
    return shown;
  }));
}

void SeriesOpener::openNamed(const PictureName& picture) {
  viewer_.active().open(inWorkspace(workspaceFolder_, [picture](Workspace& workspace) {
    const StudyLibrary library(workspace);
    const auto [source, stack, index] = findSlice(library, picture);
    return ShownStack{library.seriesOf(picture.path).value_or(SeriesEntry()),
                      source,
                      stack,
                      reformatPlane(picture),
                      index,
                      picture.window};
  }));
}

void SeriesOpener::openNeighbour(int step) {
  const SeriesEntry current = viewer_.active().shown().series;
  const auto openIfAny = [this, current, step](const std::vector<SeriesEntry>& study) {
    const auto place = std::ranges::find(study, current.id, &SeriesEntry::id) - study.begin() + step;
    if (place >= 0 && place < std::ssize(study) && viewer_.active().shown().series.id == current.id)
      openSeries(study[place].id);
  };
  whenDone(inWorkspace(
               workspaceFolder_,
               [current](Workspace& workspace) { return StudyLibrary(workspace).series(current.studyId); }),
           this, openIfAny, [this](const QString& cause) { Q_EMIT viewer_.active().openingFailed(cause); });
}

void SeriesOpener::catchUp() {
  for (auto* viewport : viewer_.viewports()) catchUp(*viewport);
}

void SeriesOpener::catchUp(Viewport& viewport) {
  const ShownStack shown = viewport.shown();
  if (shown.series.id == 0) return;  // it is empty, or shows a file that is not in the library
  const int slice = viewport.sliceBar().value();
  const QString fileOnScreen =
      shown.reformat || slice == shown.firstSlice ? QString() : shown.source->path(slice);

  const auto replacement = [shown, fileOnScreen](Workspace& workspace) -> std::optional<ShownStack> {
    const StudyLibrary library(workspace);
    const QStringList files = library.files(shown.series.id);
    if (files == filesOf(*shown.source)) return {};
    return files.isEmpty() ? ShownStack() : stackOf(library, files, fileOnScreen);
  };
  const auto replace = [&viewport, shown](std::optional<ShownStack> next) {
    if (!next || viewport.stack() != shown.stack || viewport.isOpening()) return;
    const ViewState before = viewport.view().state();
    next->firstWindow = before.window;
    viewport.setStack(*next);
    if (!next->source || shown.reformat) return;
    viewport.view().edit([&](ViewState& view) {
      view.inverted = before.inverted;
      view.measurements = movedMeasurements(before.measurements, *shown.source, *next->source);
    });
  };
  whenDone(inWorkspace(workspaceFolder_, replacement), &viewport, replace,
           [&viewport](const QString& cause) { Q_EMIT viewport.openingFailed(cause); });
}

}  // namespace radask::ui
