#pragma once

#include "inference/layers/convolution.h"
#include "inference/models/config.h"

namespace radask {

/// A ResNet's outputs as [B, channels, side, side], from its last stage back to its stem.
using Taps = std::array<at::Tensor, ResNetConfig::taps>;

/// Parts taps of one size that were joined along their channels.
Taps tapsIn(const at::Tensor& joined, const ResNetConfig& config);

/// As in torchvision, without its classifier.
class ResNet {
 public:
  ResNet(const Scope& scope, const ResNetConfig& config);

  [[nodiscard]] Taps operator()(const at::Tensor& pixels) const;

 private:
  struct Block {
    Block(const Scope& scope, const ConvolutionShape& shape, bool isBottleneck);
    [[nodiscard]] at::Tensor operator()(const at::Tensor& x) const;

    std::vector<Convolution> path;
    std::optional<Convolution> shortcut;
  };

  Convolution stem_;
  std::array<std::vector<Block>, ResNetConfig::stages> stages_;
};

}  // namespace radask
