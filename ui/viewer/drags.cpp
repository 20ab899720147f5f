#include "ui/viewer/drags.h"

#include <algorithm>
#include <cmath>

#include "ui/viewer/measuring.h"

namespace radask::ui {
namespace {

constexpr double pixelsToDouble = 150;
constexpr double handleReach = 8;

/// Sideways widens, down darkens; both in proportion to the width, so that it feels the same on any modality.
Drag windowDrag(Window from, QPointF start) {
  return [=](ViewState& view, QPointF point) {
    const QPointF moved = (point - start) / pixelsToDouble;
    const double width = from.width * std::exp2(moved.x());
    const double step = std::min(1.0, std::pow(10, std::floor(std::log10(width)) - 1));  // for round figures
    const auto rounded = [step](double value) { return std::round(value / step) * step; };
    view.window = {.width = rounded(width), .level = rounded(from.level + moved.y() * from.width / 2)};
  };
}

Drag panDrag(QPointF start) {
  return [last = start](ViewState& view, QPointF point) mutable {
    view.transform.panBy(point - std::exchange(last, point));
  };
}

Drag zoomDrag(QPointF start) {
  return [start, last = start](ViewState& view, QPointF point) mutable {
    view.transform.zoomBy(std::exp2((std::exchange(last, point).y() - point.y()) / pixelsToDouble), start);
  };
}

QPointF onImage(const ViewState& view, QPointF viewPoint) {
  const QPointF point = view.transform.toImage(viewPoint);
  const QSizeF size = view.transform.imageRect().size();
  return {std::clamp(point.x(), 0.0, size.width()), std::clamp(point.y(), 0.0, size.height())};
}

/// Moves the second end of the measurement at `place`, which it adds if that is past the last one.
Drag measureDrag(std::size_t place, Measurement measurement) {
  return [=](ViewState& view, QPointF point) mutable {
    if (view.slice->index != measurement.slice || place > view.measurements.size()) return;
    const Frame& frame = view.slice->frame;
    QLineF& span = measurement.span;
    span.setP2(onImage(view, point));
    measurement.caption = measurement.tool == Tool::Ruler
                              ? QStringList(describeLength(frame, span))
                              : describeEllipse(frame, QRectF(span.p1(), span.p2()).normalized());
    view.measurements.resize(std::max(view.measurements.size(), place + 1));
    view.measurements[place] = measurement;
  };
}

/// Picks up the end of a measurement that is within reach, or else begins a new one.
Drag beginMeasuring(const ViewState& view, Tool tool, QPointF start) {
  const auto withinReach = [&](QPointF end) {
    return QLineF(view.transform.imageToView().map(end), start).length() < handleReach;
  };
  for (std::size_t place = 0; place < view.measurements.size(); ++place) {
    Measurement held = view.measurements[place];
    if (held.slice != view.slice->index) continue;
    if (withinReach(held.span.p1())) held.span = {held.span.p2(), held.span.p1()};
    if (withinReach(held.span.p2())) return measureDrag(place, held);
  }
  const QPointF first = onImage(view, start);
  return measureDrag(view.measurements.size(),
                     {.tool = tool, .slice = view.slice->index, .span = {first, first}});
}

}  // namespace

Drag beginDrag(const ViewState& view, Tool tool, Qt::MouseButton button, Qt::KeyboardModifiers modifiers,
               QPointF start) {
  if (button == Qt::RightButton) return zoomDrag(start);
  // Touchpads have no middle button.
  if (button == Qt::MiddleButton || modifiers.testFlag(Qt::ShiftModifier)) return panDrag(start);
  if (button != Qt::LeftButton) return {};
  if (tool != Tool::Window) return beginMeasuring(view, tool, start);
  return view.slice->frame.isColor() ? Drag() : windowDrag(view.shownWindow(), start);
}

}  // namespace radask::ui
