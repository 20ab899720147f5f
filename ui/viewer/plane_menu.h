#pragma once

#include <QMenu>

#include "app/imaging/orientation.h"

namespace radask::ui {

class Viewer;

/// Reformats the active viewport's series. An empty viewport takes that of the first one that has any.
class PlaneMenu : public QMenu {
  Q_OBJECT

 public:
  explicit PlaneMenu(Viewer& viewer);

 private:
  void showIn(Plane plane);

  Viewer& viewer_;
};

}  // namespace radask::ui
