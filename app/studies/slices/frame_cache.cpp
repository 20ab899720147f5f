#include "app/studies/slices/frame_cache.h"

namespace radask {

std::shared_ptr<FrameCache> FrameCache::shared() {
  static const auto cache = std::make_shared<FrameCache>(qsizetype{1} << 30);
  return cache;
}

std::optional<Frame> FrameCache::find(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const auto* frame = frames_.object(key);
  return frame == nullptr ? std::nullopt : std::optional(*frame);
}

void FrameCache::insert(const Key& key, const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = frame.values.total() * frame.values.elemSize();
  frames_.insert(key, new Frame(frame), static_cast<qsizetype>(bytes));
}

void FrameCache::forget(std::uint64_t stack) {
  const std::scoped_lock lock(mutex_);
  for (const auto& key : frames_.keys()) {
    if (key.first == stack) frames_.remove(key);
  }
}

qsizetype FrameCache::usedBytes() const {
  const std::scoped_lock lock(mutex_);
  return frames_.totalCost();
}

}  // namespace radask
