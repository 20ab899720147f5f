#include "inference/engine/pixels.h"

#include <ATen/ops/tensor.h>

namespace radask {

at::Tensor toIntensities(const Picture& picture) {
  const auto bytes = at::tensor(picture.pixels).view({1, picture.height, picture.width, picture.channels});
  return bytes.permute({0, 3, 1, 2}).to(at::kFloat).div(255);
}

at::Tensor normalise(const at::Tensor& intensities, const ImageEncoderConfig& config) {
  const auto perChannel = [](at::ArrayRef<float> values) { return at::tensor(values).view({1, 3, 1, 1}); };
  return intensities.sub(perChannel(config.mean)).div(perChannel(config.deviation));
}

}  // namespace radask
