#pragma once

#include <memory>
#include <optional>

#include "app/imaging/image_file.h"
#include "app/imaging/rendering.h"
#include "app/studies/slices/frame_cache.h"

namespace radask {

/// Slices to scroll through, counted from 0: a series, a multi-frame file or a reformat.
/// Safe to share between threads. Only `size` and `cached` never touch the disk.
class SliceStack {
 public:
  virtual ~SliceStack();
  Q_DISABLE_COPY_MOVE(SliceStack)

  [[nodiscard]] virtual int size() const = 0;
  /// In standard orientation. The values are shared with the cache: do not write to them.
  [[nodiscard]] Frame frame(int index) const;
  /// The same, if it is in memory.
  [[nodiscard]] std::optional<Frame> cached(int index) const;
  /// The file behind a slice, for corner text and tags. A reformat gives its volume's first.
  [[nodiscard]] virtual std::shared_ptr<const ImageFile> file(int index) const = 0;

  [[nodiscard]] virtual PictureName name(int index, std::optional<Window> window = {}) const = 0;
  /// The slice that a name stands for, if it is one of these.
  [[nodiscard]] virtual std::optional<int> indexOf(const PictureName& picture) const = 0;
  [[nodiscard]] Rendering render(int index, std::optional<Window> window = {}) const;

  [[nodiscard]] const std::shared_ptr<FrameCache>& cache() const { return cache_; }

 protected:
  explicit SliceStack(std::shared_ptr<FrameCache> cache);
  void remember(int index, const Frame& frame) const;

 private:
  /// In standard orientation.
  [[nodiscard]] virtual Frame load(int index) const = 0;

  std::shared_ptr<FrameCache> cache_;
  std::uint64_t serial_;
};

}  // namespace radask
