#include "inference/weights/resnet_names.h"

#include <fmt/format.h>

#include "inference/weights/renaming.h"

namespace radask {

TensorMap fromPublishedResNet(const TensorMap& tensors) {
  auto ours = translate(tensors, "image_encoder.",
                        {{"conv1", "stem"},
                         {"bn1", "stem.norm"},
                         {"layer1", "layers.0"},
                         {"layer2", "layers.1"},
                         {"layer3", "layers.2"},
                         {"layer4", "layers.3"}},
                        {{"conv1", "0"},
                         {"conv2", "1"},
                         {"conv3", "2"},
                         {"bn1", "0.norm"},
                         {"bn2", "1.norm"},
                         {"bn3", "2.norm"},
                         {"downsample.0", "shortcut"},
                         {"downsample.1", "shortcut.norm"}});
  ours.merge(translate(translate(tensors, "", {{"resnet.", ""}, {"", ""}}), "image_encoder.",
                       {{"embedder.embedder", "stem"}, {"encoder.stages", "layers"}},
                       {{".layers", ""}, {".layer", ""}, {".convolution", ""}, {"normalization", "norm"}}));
  std::erase_if(ours, [](const auto& named) { return named.first.ends_with("num_batches_tracked"); });
  for (auto& [name, tensor] : ours) {
    if (tensor.dim() == 4) tensor = tensor.flatten(1);
  }
  return ours;
}

ResNetConfig measureResNet(TensorMap tensors) {
  ResNetConfig config{.stemWidth = rowsOf(tensors, "image_encoder.stem.weight"),
                      .hasBottlenecks = tensors.contains("image_encoder.layers.0.0.2.weight")};
  for (int stage = 0; stage < ResNetConfig::stages; ++stage) {
    const auto lastOf = [&](int block) {
      return fmt::format("image_encoder.layers.{}.{}.{}.weight", stage, block, config.hasBottlenecks ? 2 : 1);
    };
    config.widths[stage] = rowsOf(tensors, lastOf(0));
    while (tensors.contains(lastOf(config.blocks[stage]))) ++config.blocks[stage];
  }
  return config;
}

}  // namespace radask
