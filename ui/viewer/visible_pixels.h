#pragma once

#include "ui/viewer/layer.h"
#include "ui/viewer/view_state.h"

namespace radask::ui {

/// Turns what can be seen of a slice into 8 bits, at no more than the screen's resolution. A frame's cost
/// thus depends on the size of the view, not of the image.
class VisiblePixels {
 public:
  Layer map(const ViewState& view, double devicePixelRatio);

 private:
  // The last sampling, which a change of window reuses.
  SharedSlice slice_;
  QRect area_;
  cv::Mat samples_;
};

}  // namespace radask::ui
