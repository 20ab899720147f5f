#include "training/augmentation.h"

#include <cmath>
#include <random>

#include <ATen/ops/affine_grid_generator.h>
#include <ATen/ops/grid_sampler.h>
#include <ATen/ops/tensor.h>

namespace radask {

at::Tensor augment(const at::Tensor& intensities, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto within = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
  const float zoom = std::exp(within(0.15F));
  const float turnRadians = within(0.12F);
  const float cosine = zoom * std::cos(turnRadians);
  const float sine = zoom * std::sin(turnRadians);
  const auto motion = at::tensor({cosine, -sine, within(0.1F), sine, cosine, within(0.1F)}).view({1, 2, 3});

  constexpr int bicubic = 2;
  constexpr int padWithBlack = 0;
  const auto grid = at::affine_grid_generator(motion, intensities.sizes(), /*align_corners=*/false);
  const auto moved = at::grid_sampler(intensities, grid, bicubic, padWithBlack, /*align_corners=*/false);
  const float gain = std::exp(within(0.2F));
  const float gamma = std::exp(within(0.35F));
  return moved.mul(gain).clamp(0, 1).pow(gamma);
}

}  // namespace radask
