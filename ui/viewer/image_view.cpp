#include "ui/viewer/image_view.h"

#include <QEvent>

#include "ui/viewer/annotations.h"
#include "ui/viewer/canvas.h"
#include "ui/viewer/heat_overlay.h"

namespace radask::ui {

ImageView::ImageView(const ViewOptions& options)
    : options_(options), canvas_(new Canvas(this)), annotations_(new Annotations(state_, options, this)) {
  setAccessibleName(tr("Image"));
  setMinimumSize(160, 160);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
}

void ImageView::edit(const std::function<void(ViewState&)>& change) {
  const std::pair before(state_.slice, state_.window);
  change(state_);
  state_.transform.setViewSize(size());
  if (state_.slice) {
    const Frame& frame = state_.slice->frame;
    state_.transform.setImage({frame.values.cols, frame.values.rows}, frame.pixelAspect);
  }
  refresh();
  if (before != std::pair(state_.slice, state_.window)) Q_EMIT pictureChanged();
  Q_EMIT edited();
}

void ImageView::refresh() {
  // Posted, not timed: it then comes before the window's own repaint, and the two make one frame.
  if (!std::exchange(drawIsPending_, true))
    QMetaObject::invokeMethod(this, &ImageView::draw, Qt::QueuedConnection);
}

void ImageView::setPointer(std::optional<QPointF> viewPoint) {
  state_.pointer = viewPoint;
  if (isDrawn()) annotations_->update();
}

bool ImageView::event(QEvent* event) {
  if (event->type() == QEvent::DevicePixelRatioChange) refresh();  // moved to another screen
  return QWidget::event(event);
}

void ImageView::resizeEvent(QResizeEvent* /*event*/) {
  canvas_->resize(size());
  annotations_->resize(size());
  state_.transform.setViewSize(size());
  draw();
}

void ImageView::draw() {
  drawIsPending_ = false;
  if (const std::pair wanted(state_.shownHeat(), options_.heatContours);
      wanted != std::exchange(drawnHeat_, wanted)) {
    const auto style = options_.heatContours ? MapStyle::Contours : MapStyle::Filled;
    canvas_->setOverlay(wanted.first ? heatOverlay(*wanted.first, state_.transform.imageRect().size(), style)
                                     : Layer());
  }
  canvas_->setPicture(visiblePixels_.map(state_, devicePixelRatio()));
  const double opacity =
      options_.heatContours ? std::min(1.0, 2 * options_.heatOpacity) : options_.heatOpacity;
  canvas_->draw(state_.transform.imageToView(), options_.overlaysHidden ? 0 : opacity);
  annotations_->update();
}

}  // namespace radask::ui
