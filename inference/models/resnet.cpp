#include "inference/models/resnet.h"

#include <ATen/ops/max_pool2d.h>

namespace radask {

Taps tapsIn(const at::Tensor& joined, const ResNetConfig& config) {
  Taps taps;
  for (int tap = 0, first = 0; tap < ResNetConfig::taps; first += config.tapWidth(tap++))
    taps[tap] = joined.narrow(1, first, config.tapWidth(tap));
  return taps;
}

ResNet::Block::Block(const Scope& scope, const ConvolutionShape& shape, bool isBottleneck) {
  const auto add = [&](const ConvolutionShape& step) {
    path.emplace_back(scope / std::to_string(path.size()), step);
  };
  if (isBottleneck) {
    const auto inner = shape.outputs / 4;
    add({shape.inputs, inner});
    add({inner, inner, 3, shape.stride});
    add({inner, shape.outputs});
  } else {
    add({shape.inputs, shape.outputs, 3, shape.stride});
    add({shape.outputs, shape.outputs, 3});
  }
  if (shape.stride != 1 || shape.inputs != shape.outputs) shortcut.emplace(scope / "shortcut", shape);
}

at::Tensor ResNet::Block::operator()(const at::Tensor& x) const {
  auto y = path.front()(x);
  for (std::size_t step = 1; step < path.size(); ++step) y = path[step](y.relu_());
  return y.add_(shortcut ? (*shortcut)(x) : x).relu_();
}

ResNet::ResNet(const Scope& scope, const ResNetConfig& config)
    : stem_(scope / "stem", {3, config.stemWidth, 7, 2}) {
  std::int64_t width = config.stemWidth;
  for (int stage = 0; stage < ResNetConfig::stages; ++stage) {
    for (int block = 0; block < config.blocks[stage]; ++block) {
      const ConvolutionShape shape{width, config.widths[stage], 1, stage > 0 && block == 0 ? 2 : 1};
      stages_[stage].emplace_back(scope / "layers" / std::to_string(stage) / std::to_string(block), shape,
                                  config.hasBottlenecks);
      width = shape.outputs;
    }
  }
}

Taps ResNet::operator()(const at::Tensor& pixels) const {
  Taps taps;
  auto tap = taps.rbegin();
  *tap = stem_(pixels).relu_();
  auto x = at::max_pool2d(*tap, 3, /*stride=*/2, /*padding=*/1);
  for (const auto& stage : stages_) {
    for (const auto& block : stage) x = block(x);
    *++tap = x;
  }
  return taps;
}

}  // namespace radask
