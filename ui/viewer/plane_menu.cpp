#include "ui/viewer/plane_menu.h"

#include <algorithm>

#include <QtConcurrentRun>

#include "app/studies/slices/reformat_stack.h"
#include "ui/viewer/viewer.h"
#include "ui/widgets/commands.h"

namespace radask::ui {

PlaneMenu::PlaneMenu(Viewer& viewer) : QMenu(tr("Plane"), &viewer), viewer_(viewer) {
  addAction(addCommand(viewer, {.text = tr("Axial"), .key = Qt::Key_X}, [this] { showIn(Plane::Axial); }));
  addAction(
      addCommand(viewer, {.text = tr("Coronal"), .key = Qt::Key_C}, [this] { showIn(Plane::Coronal); }));
  addAction(
      addCommand(viewer, {.text = tr("Sagittal"), .key = Qt::Key_S}, [this] { showIn(Plane::Sagittal); }));
}

void PlaneMenu::showIn(Plane plane) {
  const auto filled = std::ranges::find_if(viewer_.viewports(),
                                           [](const Viewport* each) { return each->stack() != nullptr; });
  if (filled == viewer_.viewports().end()) return;
  const Viewport& origin = viewer_.active().stack() ? viewer_.active() : **filled;

  viewer_.active().open(
      QtConcurrent::run([from = origin.shown(), window = origin.view().state().window, plane] {
        const SharedStack stack = inPlane(from.source, plane);
        return ShownStack{.series = from.series,
                          .source = from.source,
                          .stack = stack,
                          .reformat = stack == from.source ? std::nullopt : std::optional(plane),
                          .firstSlice = stack->size() / 2,
                          .firstWindow = window};
      }));
}

}  // namespace radask::ui
