#pragma once

#include "inference/models/config.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// A ResNet under our names, from those of torchvision and timm, or of transformers.
TensorMap fromPublishedResNet(const TensorMap& tensors);
/// From tensors under our names.
ResNetConfig measureResNet(TensorMap tensors);

}  // namespace radask
