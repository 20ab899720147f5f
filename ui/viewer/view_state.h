#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ui/viewer/slice_loader.h"
#include "ui/viewer/view_transform.h"

namespace radask::ui {

/// What dragging with the left button does.
enum class Tool { Window, Ruler, Region };

/// The switches that all views share.
struct ViewOptions {
  Tool tool = Tool::Window;
  bool cornerText = true;
  bool namesHidden = false;
  bool overlaysHidden = false;
  double heatOpacity = 0.55;
  bool heatContours = false;
};

struct Measurement {
  Tool tool = Tool::Ruler;
  int slice = 0;
  QLineF span;  // in image pixels: a ruler's ends, or opposite corners of the box around an ellipse
  QStringList caption;
};

struct SliceHeat {
  int slice = 0;
  std::shared_ptr<const HeatMap> map;
};

/// Everything that one view shows.
struct ViewState {
  SharedSlice slice;
  int sliceCount = 0;
  std::optional<Plane> reformat;
  QString notice;  // stands in for a slice that is not there

  std::optional<Window> window;  // none: as the file says
  bool inverted = false;
  ViewTransform transform;

  SliceHeat heat;
  std::vector<Measurement> measurements;
  std::optional<QPointF> pointer;  // in the view

  /// Call only while there is a slice.
  [[nodiscard]] Window shownWindow() const { return window.value_or(slice->frame.greyScale.window); }
  /// A map shows on the slice that it explains, and on no other.
  [[nodiscard]] std::shared_ptr<const HeatMap> shownHeat() const {
    return slice && slice->index == heat.slice ? heat.map : nullptr;
  }
};

}  // namespace radask::ui
