#pragma once

#include <ATen/core/Tensor.h>

#include "inference/engine/picture.h"
#include "inference/models/config.h"

namespace radask {

/// [channels, height, width], in 8 bits.
at::Tensor toTensor(const Picture& picture);
/// The same as [1, channels, height, width], from 0 to 1.
at::Tensor toIntensities(const at::Tensor& bytes);
/// Grey or RGB intensities as the image encoder expects them: [B, 3, S, S].
at::Tensor normalise(const at::Tensor& intensities, const ImageEncoderConfig& config);

}  // namespace radask
