#pragma once

#include <QMenu>

#include "app/imaging/frame.h"

namespace radask::ui {

class Preferences;
class Viewer;

/// The windows to choose from: the file's own, an automatic one, and the user's presets on the digit keys.
class PresetMenu : public QMenu {
  Q_OBJECT

 public:
  PresetMenu(Viewer& viewer, Preferences& preferences);

 private:
  void rebuild();
  void edit();
  void apply(std::optional<Window> window);

  Viewer& viewer_;
  Preferences& preferences_;
};

}  // namespace radask::ui
