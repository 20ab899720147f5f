#include "ui/viewer/viewer_tool_bar.h"

#include <algorithm>
#include <limits>

#include <QActionGroup>
#include <QToolButton>

#include "ui/tags/tag_window.h"
#include "ui/viewer/plane_menu.h"
#include "ui/viewer/preset_menu.h"
#include "ui/viewer/viewer.h"

namespace radask::ui {
namespace {

void removeLastMeasurement(ViewState& view) {
  if (!view.slice) return;
  auto& all = view.measurements;
  const auto last = std::ranges::find(all.rbegin(), all.rend(), view.slice->index, &Measurement::slice);
  if (last != all.rend()) all.erase(std::next(last).base());
}

void resetDisplay(ViewState& view) {
  view.transform.reset();
  view.window.reset();
  view.inverted = false;
}

}  // namespace

ViewerToolBar::ViewerToolBar(Viewer& viewer, Preferences& preferences)
    : viewer_(viewer), menu_(new QMenu(tr("Image"), this)) {
  addTools();
  auto* presets = new PresetMenu(viewer, preferences);
  addWidget(menuButton(presets));
  menu_->addMenu(presets);
  addDisplay();
  separate();
  addScrolling();
  auto* planes = new PlaneMenu(viewer);
  addWidget(menuButton(planes));
  menu_->addMenu(planes);
  addLayouts();
  separate();
  addText();

  for (const auto* viewport : viewer.viewports()) {
    connect(viewport, &Viewport::menuRequested, menu_, [this](QPoint point) { menu_->popup(point); });
    connect(viewport, &Viewport::playingChanged, this, &ViewerToolBar::reflectView);
  }
  connect(&viewer, &Viewer::activeViewChanged, this, &ViewerToolBar::reflectView);
  reflectView();
}

void ViewerToolBar::addTools() {
  auto* tools = new QActionGroup(this);
  const auto addTool = [&](Tool tool, const Command& command) {
    auto* action =
        addSwitch(viewer_, command, [this, tool](bool) { viewer_.setOption(&ViewOptions::tool, tool); });
    offer(tools->addAction(action));
    connect(&viewer_, &Viewer::optionsChanged, action, [this, action, tool] {
      if (viewer_.options().tool == tool) action->setChecked(true);
    });
  };
  addTool(Tool::Window, {tr("Window and level"), "window", Qt::Key_W});
  addTool(Tool::Ruler, {tr("Ruler"), "ruler", Qt::Key_D});
  addTool(Tool::Region, {tr("Region statistics"), "region", Qt::Key_E});
  tools->actions().front()->setChecked(true);
  menu_->addAction(
      addEdit({.text = tr("Remove last measurement"), .key = Qt::Key_Delete}, removeLastMeasurement));
  separate();
}

void ViewerToolBar::addDisplay() {
  invert_ = offer(
      addEdit({tr("Invert"), "invert", Qt::Key_N}, [](ViewState& view) { view.inverted = !view.inverted; }));
  invert_->setCheckable(true);
  const auto addMove = [this](const Command& command, void (ViewTransform::*step)()) {
    return offer(addEdit(command, [step](ViewState& view) { (view.transform.*step)(); }));
  };
  addMove({tr("Rotate clockwise"), "rotate", Qt::Key_R}, &ViewTransform::rotateClockwise);
  addMove({tr("Flip left to right"), "flip-horizontal", Qt::Key_F}, &ViewTransform::flipHorizontally);
  addMove({tr("Flip top to bottom"), "flip-vertical", Qt::SHIFT | Qt::Key_F}, &ViewTransform::flipVertically);
  addMove({tr("Fit to the view"), "fit", Qt::CTRL | Qt::Key_Return}, &ViewTransform::fit);
  offer(addEdit({tr("Reset the view"), "reset", Qt::Key_Escape}, resetDisplay));
}

void ViewerToolBar::addScrolling() {
  auto* goTo = menu_->addMenu(tr("Go to"));
  const auto addStep = [&](const QString& text, Qt::Key key, int slices) {
    goTo->addAction(addCommand(viewer_, {.text = text, .key = key},
                               [this, slices] { viewer_.active().scrollBy(slices); }));
  };
  addStep(tr("Previous slice"), Qt::Key_Up, -1);
  addStep(tr("Next slice"), Qt::Key_Down, 1);
  addStep(tr("Ten slices back"), Qt::Key_PageUp, -10);
  addStep(tr("Ten slices on"), Qt::Key_PageDown, 10);
  goTo->addAction(addCommand(viewer_, {.text = tr("First slice"), .key = Qt::Key_Home},
                             [this] { viewer_.active().goTo(0); }));
  goTo->addAction(addCommand(viewer_, {.text = tr("Last slice"), .key = Qt::Key_End},
                             [this] { viewer_.active().goTo(std::numeric_limits<int>::max()); }));
  play_ = offer(addSwitch(viewer_, {tr("Cine"), "play", Qt::Key_Space},
                          [this](bool on) { viewer_.active().setPlaying(on); }));
}

void ViewerToolBar::addLayouts() {
  auto* layouts = new QActionGroup(this);
  const auto addLayout = [&](int count, const QString& text, const QString& icon) {
    const Command command{text, icon, Qt::ALT | static_cast<Qt::Key>(Qt::Key_0 + count)};
    auto* action = addSwitch(viewer_, command, [this, count](bool) { viewer_.setViewportCount(count); });
    offer(layouts->addAction(action));
    connect(&viewer_, &Viewer::activeStackChanged, action, [this, action, count] {
      if (viewer_.viewportCount() == count) action->setChecked(true);
    });
  };
  addLayout(1, tr("One view"), "one-view");
  addLayout(2, tr("Two views"), "two-views");
  addLayout(4, tr("Four views"), "four-views");
  layouts->actions().front()->setChecked(true);
}

void ViewerToolBar::addText() {
  offer(addSwitch(viewer_, {tr("Corner text"), "corner-text", Qt::Key_I}, [this](bool on) {
    viewer_.setOption(&ViewOptions::cornerText, on);
  }))->setChecked(true);
  offer(addCommand(viewer_, {tr("DICOM tags"), "tags", Qt::Key_T},
                   [tags = new TagWindow(viewer_)] { tags->bringUp(); }));
}

QAction* ViewerToolBar::addEdit(const Command& command, const std::function<void(ViewState&)>& change) {
  return addCommand(viewer_, command, [this, change] { viewer_.active().view().edit(change); });
}

QAction* ViewerToolBar::offer(QAction* action) {
  addAction(action);
  menu_->addAction(action);
  return action;
}

void ViewerToolBar::separate() {
  addSeparator();
  menu_->addSeparator();
}

void ViewerToolBar::reflectView() {
  const ViewState& view = viewer_.active().view().state();
  invert_->setChecked(view.inverted);
  play_->setEnabled(view.sliceCount > 1);
  play_->setChecked(viewer_.active().isPlaying());
}

}  // namespace radask::ui
