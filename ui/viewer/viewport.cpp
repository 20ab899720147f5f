#include "ui/viewer/viewport.h"

#include <cmath>

#include <QHBoxLayout>
#include <QWheelEvent>

#include "ui/viewer/view_mouse.h"
#include "ui/when_done.h"

namespace radask::ui {
namespace {

constexpr double defaultFrameTimeMs = 66;
constexpr double zoomPerNotch = 1.2;

}  // namespace

Viewport::Viewport(const ViewOptions& options) : view_(new ImageView(options)), sliceBar_(new SliceBar) {
  setObjectName("viewport");
  setFocusProxy(view_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(view_, 1);
  layout->addWidget(sliceBar_);

  connect(view_, &ImageView::pictureChanged, sliceBar_, qOverload<>(&QWidget::update));
  cine_.setTimerType(Qt::PreciseTimer);
  cine_.callOnTimeout(this, &Viewport::playNext);
  connect(new ViewMouse(view_), &ViewMouse::menuRequested, this, &Viewport::menuRequested);
  setStack({});
}

void Viewport::open(const QFuture<ShownStack>& stack) {
  opening_ = std::make_unique<QObject>();
  view_->setCursor(Qt::BusyCursor);
  whenDone(
      stack, opening_.get(), [this](ShownStack opened) { setStack(std::move(opened)); },
      [this](const QString& cause) {
        endOpening();
        Q_EMIT openingFailed(cause);
      });
}

void Viewport::endOpening() {
  opening_.reset();
  view_->unsetCursor();
}

void Viewport::setStack(ShownStack shown) {
  endOpening();
  loader_.reset();
  cine_.stop();
  shown_ = std::move(shown);
  const int count = stack() ? stack()->size() : 0;
  sliceBar_->reset(count);
  goTo(shown_.firstSlice);
  view_->edit([&](ViewState& view) {
    view = {.sliceCount = count,
            .reformat = shown_.reformat,
            .notice = stack() ? tr("Opening…") : tr("Click here, then choose a series or a plane."),
            .window = shown_.firstWindow};
  });
  if (stack()) load();
  Q_EMIT stackChanged();
}

void Viewport::load() {
  loader_ = std::make_unique<SliceLoader>(stack());
  connect(sliceBar_, &SliceBar::valueChanged, loader_.get(), &SliceLoader::load);
  connect(loader_.get(), &SliceLoader::loaded, this,
          [this](const SharedSlice& slice) { view_->edit([&](ViewState& view) { view.slice = slice; }); });
  connect(loader_.get(), &SliceLoader::failed, this, [this](const QString& cause) {
    view_->edit([&](ViewState& view) {
      view.slice = nullptr;
      view.notice = cause;
    });
    sliceBar_->update();
  });
  loader_->load(sliceBar_->value());
}

void Viewport::setPlaying(bool playing) {
  const auto& slice = view_->state().slice;
  if (playing && slice) {
    cine_.start(std::max(1, qRound(slice->file->info().frameTimeMs.value_or(defaultFrameTimeMs))));
  } else {
    cine_.stop();
  }
  Q_EMIT playingChanged();
}

void Viewport::playNext() {
  if (!loader_->isBusy())
    goTo((sliceBar_->value() + 1) % stack()->size());  // slow down rather than skip frames
}

void Viewport::wheelEvent(QWheelEvent* event) {
  constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
  const int angle = event->angleDelta().y();
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    const double factor = std::pow(zoomPerNotch, static_cast<double>(angle) / notch);
    view_->edit(
        [&](ViewState& view) { view.transform.zoomBy(factor, view_->mapFrom(this, event->position())); });
    return;
  }
  wheelAngle_ += angle;  // touchpads send fractions of a notch
  scrollBy(-wheelAngle_ / notch);
  wheelAngle_ %= notch;
}

void Viewport::hideEvent(QHideEvent* /*event*/) {
  if (cine_.isActive()) setPlaying(false);
}

}  // namespace radask::ui
