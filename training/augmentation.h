#pragma once

#include <ATen/core/Tensor.h>

namespace radask {

/// One view of one of a set's pictures. View 0 is the picture as it is; the others are zoomed, turned,
/// shifted and regraded a little. None mirrors, since that would change answers about sides.
class Augmentation {
 public:
  Augmentation(int pictures, int picture, int view);

  /// Both take and give [1, C, S, S], from 0 to 1.
  [[nodiscard]] at::Tensor move(const at::Tensor& image) const;
  [[nodiscard]] at::Tensor operator()(const at::Tensor& intensities) const;

 private:
  at::Tensor motion_;
  float gain_ = 1, gamma_ = 1;
};

}  // namespace radask
