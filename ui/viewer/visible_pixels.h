#pragma once

#include "ui/viewer/layer.h"
#include "ui/viewer/view_state.h"

namespace radask::ui {

/// Turns what can be seen of a slice into 8 bits, at about the screen's resolution. A frame's cost
/// thus depends on the size of the view, not of the image.
class VisiblePixels {
 public:
  Layer map(const ViewState& view, double devicePixelRatio);

 private:
  // The last slice as it was last reduced, which windowing, panning and most of zooming reuse.
  SharedSlice slice_;
  cv::Mat reduced_;
};

}  // namespace radask::ui
