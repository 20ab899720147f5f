#pragma once

#include <QObject>

namespace radask {
struct PictureName;
struct PictureRequest;
}  // namespace radask

namespace radask::ui {

class Imports;
class Viewer;
class Viewport;

/// Puts the library's series into the active viewport, and keeps all viewports true to the library.
class SeriesOpener : public QObject {
 public:
  SeriesOpener(QString workspaceFolder, Imports& imports, Viewer& viewer);

  /// Imports the paths, and shows their first image's series as soon as it has been found.
  void openPaths(const QStringList& paths);
  void openSeries(qint64 seriesId);
  /// Within its series if it was imported, and otherwise on its own.
  void openPicture(const PictureRequest& picture, Viewport& viewport);
  /// The very slice or reformat, under its window.
  void openNamed(const PictureName& picture);
  /// The series `step` places on in the same study, if there is one.
  void openNeighbour(int step);
  /// Reopens what has grown or moved, and closes what has been removed.
  void catchUp();

 private:
  void catchUp(Viewport& viewport);

  QString workspaceFolder_;
  Imports& imports_;
  Viewer& viewer_;
};

}  // namespace radask::ui
