#include "ui/viewer/visible_pixels.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/imaging/grey_scale.h"

namespace radask::ui {

Layer VisiblePixels::map(const ViewState& view, double devicePixelRatio) {
  const QRect area = view.transform.visiblePixels();
  if (!view.slice || area.isEmpty()) return {};
  const Frame& frame = view.slice->frame;

  const QSizeF scale = (view.transform.pixelSize() * devicePixelRatio).boundedTo({1, 1});
  const cv::Size size(cvCeil(area.width() * scale.width()), cvCeil(area.height() * scale.height()));
  if (view.slice != slice_ || area != area_ || size != samples_.size()) {
    slice_ = view.slice;
    area_ = area;
    // Averaging, since picking every nth pixel would drop small findings and turn grid lines into moiré.
    cv::resize(frame.values(cv::Rect(area.x(), area.y(), area.width(), area.height())), samples_, size, 0, 0,
               cv::INTER_AREA);
  }
  const cv::Mat shades = toEightBit(samples_, frame.greyScale, view.window);
  return {view.inverted ? cv::Mat(~shades) : shades, area};
}

}  // namespace radask::ui
