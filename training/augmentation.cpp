#include "training/augmentation.h"

#include <cmath>
#include <random>

#include <ATen/ops/affine_grid_generator.h>
#include <ATen/ops/grid_sampler.h>
#include <ATen/ops/tensor.h>

namespace radask {

Augmentation::Augmentation(int pictures, int picture, int view) {
  if (view == 0) return;
  std::mt19937_64 random(static_cast<std::uint64_t>(view) * pictures + picture);
  const auto within = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
  const float zoom = std::exp(within(0.15F));
  const float turnRadians = within(0.12F);
  const float cosine = zoom * std::cos(turnRadians);
  const float sine = zoom * std::sin(turnRadians);
  motion_ = at::tensor({cosine, -sine, within(0.1F), sine, cosine, within(0.1F)}).view({1, 2, 3});
  gain_ = std::exp(within(0.2F));
  gamma_ = std::exp(within(0.35F));
}

at::Tensor Augmentation::move(const at::Tensor& image) const {
  constexpr int bicubic = 2;
  constexpr int padWithBlack = 0;
  if (!motion_.defined()) return image;
  const auto grid = at::affine_grid_generator(motion_, image.sizes(), /*align_corners=*/false);
  return at::grid_sampler(image, grid, bicubic, padWithBlack, /*align_corners=*/false);
}

at::Tensor Augmentation::operator()(const at::Tensor& intensities) const {
  return move(intensities).mul(gain_).clamp(0, 1).pow(gamma_);
}

}  // namespace radask
