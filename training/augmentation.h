#pragma once

#include <random>

#include <ATen/core/Tensor.h>

#include "training/trainer.h"

namespace radask {

/// One view of one of a set's pictures. View 0 is the picture as it is; the others are zoomed, turned,
/// shifted and regraded a little, or as the options' distortion says. None mirrors, since that would change
/// answers about sides.
class Augmentation {
 public:
  Augmentation(const TrainingRun& run, int picture, int view);

  /// Both take and give [1, C, S, S], from 0 to 1.
  [[nodiscard]] at::Tensor move(const at::Tensor& image) const;
  [[nodiscard]] at::Tensor operator()(const at::Tensor& intensities) const;

 private:
  void drawMildView(std::mt19937_64& random);
  void drawDistortedView(const Distortion& distortion, std::mt19937_64& random);

  at::Tensor motion_;
  float gain_ = 1, gamma_ = 1, contrast_ = 1, saturation_ = 1;
};

}  // namespace radask
