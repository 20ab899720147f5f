#include "ui/viewer/slice_loader.h"

#include <QtConcurrentRun>

#include "ui/when_done.h"

namespace radask::ui {

namespace {

constexpr int slicesAhead = 4;

}  // namespace

void SliceLoader::load(int index) {
  if (index != wanted_) direction_ = index > wanted_ ? 1 : -1;
  wanted_ = index;
  if (std::exchange(busy_, true)) return;
  whenDone(
      QtConcurrent::run([stack = stack_, index] {
        return std::make_shared<const Slice>(index, stack->frame(index), stack->file(index));
      }),
      this,
      [this, index](const SharedSlice& slice) {
        finish(index);
        Q_EMIT loaded(slice);
      },
      [this, index](const QString& cause) {
        finish(index);
        Q_EMIT failed(cause);
      });
}

void SliceLoader::finish(int index) {
  busy_ = false;
  wanted_ == index ? readAhead() : load(wanted_);
}

/// Fills the cache in the direction of travel. A slice that fails here fails again, and is reported, if it is
/// ever wanted.
void SliceLoader::readAhead() {
  if (readingAhead_.isRunning()) return;
  readingAhead_ = QtConcurrent::run([stack = stack_, from = wanted_, direction = direction_] {
    for (int distance = 1; distance <= slicesAhead; ++distance) {
      const int index = from + distance * direction;
      if (index >= 0 && index < stack->size()) std::ignore = stack->frame(index);
    }
  });
}

}  // namespace radask::ui
