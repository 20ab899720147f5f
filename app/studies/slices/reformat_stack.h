#pragma once

#include "app/studies/slices/volume.h"

namespace radask {

/// Cuts across a regular volume, along its own rows or columns, with its voxels' exact values.
///
/// The volume is never held whole. One pass over its slices makes a band of neighbouring cuts, as many as
/// fill a quarter of the cache, so a volume of any size is cut at full resolution within the budget.
class ReformatStack final : public SliceStack {
 public:
  /// Reads every header. Throws an Error that says why, if `source` is not a regular volume.
  ReformatStack(std::shared_ptr<const FileStack> source, Plane plane);

  [[nodiscard]] int size() const override { return alongRows_ ? grid_.size.height : grid_.size.width; }
  [[nodiscard]] std::shared_ptr<const ImageFile> file(int /*index*/) const override { return firstFile_; }
  [[nodiscard]] PictureName name(int index, std::optional<Window> window = {}) const override;
  [[nodiscard]] std::optional<int> indexOf(const PictureName& picture) const override;
  [[nodiscard]] Plane plane() const { return plane_; }

 private:
  [[nodiscard]] Frame load(int index) const override;
  [[nodiscard]] cv::Range bandAround(int index) const;
  [[nodiscard]] Frame blankCut() const;
  [[nodiscard]] QString label(int index) const;

  std::shared_ptr<const FileStack> source_;
  std::shared_ptr<const ImageFile> firstFile_;
  VolumeGrid grid_;
  Plane plane_;
  bool alongRows_;  // a cut takes one row of every slice, rather than one column
  mutable std::mutex cutting_;
};

/// "sagittal", "coronal" or "axial".
QString planeName(Plane plane);

/// The plane of a named picture; none unless it is a reformat.
std::optional<Plane> reformatPlane(const PictureName& picture);

/// `source` as seen in `plane`: itself if it was acquired so, and otherwise a ReformatStack.
std::shared_ptr<const SliceStack> inPlane(std::shared_ptr<const FileStack> source, Plane plane);

}  // namespace radask
