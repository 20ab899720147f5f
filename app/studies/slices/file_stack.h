#pragma once

#include <QStringList>

#include "app/studies/slices/slice_stack.h"

namespace radask {

/// The slices of a series as they were stored.
class FileStack final : public SliceStack {
 public:
  /// Takes a series' files in slice order, and opens none yet; or one file, which gives all its frames.
  explicit FileStack(const QStringList& paths, std::shared_ptr<FrameCache> cache = FrameCache::shared());

  [[nodiscard]] int size() const override { return static_cast<int>(slices_.size()); }
  [[nodiscard]] std::shared_ptr<const ImageFile> file(int index) const override;
  [[nodiscard]] PictureName name(int index, std::optional<Window> window = {}) const override;
  [[nodiscard]] std::optional<int> indexOf(const PictureName& picture) const override;

  [[nodiscard]] const QString& path(int index) const { return slices_.at(index).path; }
  /// Within the slice's file, from 1.
  [[nodiscard]] int frameNumber(int index) const { return slices_.at(index).frame; }

 private:
  struct Slice {
    QString path;
    int frame = 1;
    bool operator==(const Slice&) const = default;
  };

  [[nodiscard]] Frame load(int index) const override;

  std::vector<Slice> slices_;
  mutable std::mutex mutex_;
  mutable QCache<QString, std::shared_ptr<const ImageFile>> openFiles_{4};
};

}  // namespace radask
