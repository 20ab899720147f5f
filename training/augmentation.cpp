#include "training/augmentation.h"

#include <cmath>
#include <numbers>

#include <ATen/ops/affine_grid_generator.h>
#include <ATen/ops/grid_sampler.h>
#include <ATen/ops/tensor.h>

namespace radask {

Augmentation::Augmentation(const TrainingRun& run, int picture, int view) {
  if (view == 0) return;
  std::mt19937_64 random(static_cast<std::uint64_t>(view) * run.set.pictures + picture);
  if (run.options.distortion == Distortion()) {
    drawMildView(random);
  } else {
    drawDistortedView(run.options.distortion, random);
  }
}

void Augmentation::drawMildView(std::mt19937_64& random) {
  const auto within = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
  const float zoom = std::exp(within(0.15F));
  const float turnRadians = within(0.12F);
  const float cosine = zoom * std::cos(turnRadians);
  const float sine = zoom * std::sin(turnRadians);
  motion_ = at::tensor({cosine, -sine, within(0.1F), sine, cosine, within(0.1F)}).view({1, 2, 3});
  gain_ = std::exp(within(0.2F));
  gamma_ = std::exp(within(0.35F));
}

void Augmentation::drawDistortedView(const Distortion& distortion, std::mt19937_64& random) {
  const auto between = [&](double least, double most) {
    return static_cast<float>(std::uniform_real_distribution(least, most)(random));
  };
  // As torchvision's random resized crop: ten tries for one that fits, and else the whole.
  float width = 1, height = 1;
  for (int attempt = 0; attempt < 10; ++attempt) {
    const float area = between(distortion.leastArea, distortion.mostArea);
    const float aspect = std::exp(between(std::log(distortion.leastAspect), std::log(distortion.mostAspect)));
    if (area * std::max(aspect, 1 / aspect) > 1) continue;
    width = std::sqrt(area * aspect);
    height = std::sqrt(area / aspect);
    break;
  }
  const float turn = between(-distortion.degrees, distortion.degrees) * std::numbers::pi_v<float> / 180;
  motion_ = at::tensor({width * std::cos(turn), -width * std::sin(turn), between(width - 1, 1 - width),
                        height * std::sin(turn), height * std::cos(turn), between(height - 1, 1 - height)})
                .view({1, 2, 3});
  for (auto* factor : {&gain_, &contrast_, &saturation_})
    *factor = between(1 - distortion.jitter, 1 + distortion.jitter);
}

at::Tensor Augmentation::move(const at::Tensor& image) const {
  constexpr int bicubic = 2;
  constexpr int padWithBlack = 0;
  if (!motion_.defined()) return image;
  const auto grid = at::affine_grid_generator(motion_, image.sizes(), /*align_corners=*/false);
  return at::grid_sampler(image, grid, bicubic, padWithBlack, /*align_corners=*/false);
}

at::Tensor Augmentation::operator()(const at::Tensor& intensities) const {
  auto graded = move(intensities).mul(gain_).clamp(0, 1).pow(gamma_);
  if (contrast_ == 1 && saturation_ == 1) return graded;
  graded = graded.lerp(graded.mean(), 1 - contrast_).clamp(0, 1);
  return graded.lerp(graded.mean(1, /*keepdim=*/true), 1 - saturation_).clamp(0, 1);
}

}  // namespace radask
