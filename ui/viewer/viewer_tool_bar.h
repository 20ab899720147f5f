#pragma once

#include <QToolBar>

#include "ui/viewer/view_state.h"
#include "ui/widgets/commands.h"

namespace radask::ui {

class Preferences;
class Viewer;

/// A viewer's commands: as buttons, as keys and as the menu under the right button.
class ViewerToolBar : public QToolBar {
  Q_OBJECT

 public:
  ViewerToolBar(Viewer& viewer, Preferences& preferences);

  [[nodiscard]] QMenu* menu() const { return menu_; }

 private:
  void addTools();
  void addDisplay();
  void addScrolling();
  void addLayouts();
  void addText();
  QAction* addEdit(const Command& command, const std::function<void(ViewState&)>& change);
  /// Shows an action on the bar and in the menu.
  QAction* offer(QAction* action);
  void separate();
  void reflectView();

  Viewer& viewer_;
  QMenu* menu_;
  QAction* invert_ = nullptr;
  QAction* play_ = nullptr;
};

}  // namespace radask::ui
