#include "app/studies/slices/slice_stack.h"

#include <atomic>

#include "inference/error.h"

namespace radask {
namespace {

std::atomic<std::uint64_t> stacksMade = 0;

}  // namespace

SliceStack::SliceStack(std::shared_ptr<FrameCache> cache) : cache_(std::move(cache)), serial_(stacksMade++) {}

SliceStack::~SliceStack() { cache_->forget(serial_); }

Frame SliceStack::frame(int index) const {
  if (index < 0 || index >= size()) throw Error("There is no slice {} among {}.", index + 1, size());
  if (auto known = cached(index)) return std::move(*known);
  auto loaded = load(index);
  remember(index, loaded);
  return loaded;
}

std::optional<Frame> SliceStack::cached(int index) const { return cache_->find({serial_, index}); }

Rendering SliceStack::render(int index, std::optional<Window> window) const {
  const auto slice = frame(index);
  return radask::render(slice, name(index, window));
}

void SliceStack::remember(int index, const Frame& frame) const { cache_->insert({serial_, index}, frame); }

}  // namespace radask
