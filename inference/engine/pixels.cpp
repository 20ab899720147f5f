#include "inference/engine/pixels.h"

#include <ATen/ops/tensor.h>

namespace radask {

at::Tensor toTensor(const Picture& picture) {
  return at::tensor(picture.pixels)
      .view({picture.height, picture.width, picture.channels})
      .permute({2, 0, 1});
}

at::Tensor toIntensities(const at::Tensor& bytes) { return bytes.unsqueeze(0).to(at::kFloat).div(255); }

at::Tensor normalise(const at::Tensor& intensities, const ImageEncoderConfig& config) {
  const auto perChannel = [](at::ArrayRef<float> values) { return at::tensor(values).view({1, 3, 1, 1}); };
  return intensities.sub(perChannel(config.mean)).div(perChannel(config.deviation));
}

}  // namespace radask
