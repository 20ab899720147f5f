#pragma once

#include <functional>

#include <QListView>

#include "inference/engine/picture.h"

namespace radask::ui {

/// One item of a grid. Its words are shown as plain text, and in full in a tool tip.
struct Tile {
  Picture picture;  // of any size
  QString caption;
  QString detail;  // a second, muted line
  QString badge;   // a word or two in the picture's corner
};

/// Gives the tile at an index. It runs on another thread, perhaps after the grid is gone, so it must capture
/// by value. If it throws, the tile shows the cause.
using TileLoader = std::function<Tile(int index)>;

/// Any number of pictures with captions. Only those in view are loaded, in the background.
class ThumbnailGrid : public QListView {
  Q_OBJECT

 public:
  enum class Shape { Grid, Strip };

  /// `side` is that of a picture on screen. A strip is one row, as high as its tiles.
  explicit ThumbnailGrid(Shape shape = Shape::Grid, int side = 148);

  /// Replaces the tiles. Earlier ones that are still loading are dropped.
  void setTiles(int count, TileLoader load);
  /// Shown while there are no tiles.
  void setPlaceholder(const QString& text);

 Q_SIGNALS:
  /// By a click or Enter.
  void chosen(int index);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString placeholder_;
};

}  // namespace radask::ui
