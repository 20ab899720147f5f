#include "inference/models/mmbert_fusion.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

namespace radask {

MmbertFusion::Layer::Layer(const Scope& scope, const StackConfig& config)
    : attention(scope / "attention", config), feedForward(scope / "feed_forward", config, Activation::Gelu) {}

MmbertFusion::MmbertFusion(const Scope& scope, const ModelConfig& config)
    : poolsAllLayers_(config.mmbert.value().poolsAllLayers),
      norm_(scope / "norm", config.fusion),
      layers_(stackOf<Layer>(scope, config.fusion)),
      pooler_(scope.inFullPrecision() / "pooler", config.fusion.width, config.fusion.width),
      hidden_(scope.inFullPrecision() / "hidden", config.fusion.width, config.fusion.width),
      hiddenNorm_(scope.inFullPrecision() / "hidden_norm", config.fusion) {
  for (int tap = 0; tap < ResNetConfig::taps; ++tap) {
    const auto own = scope / "taps" / std::to_string(tap);
    const int channels = config.mmbert->resNet.tapWidth(tap);
    auto& projection =
        projections_.emplace_back(Linear(own, channels, config.fusion.width, /*hasBias=*/false));
    if (config.mmbert->tapSide == 0) continue;
    projection.mean = own.inFullPrecision().claim("running_mean", {channels}, Initial::Zeros);
    projection.variance = own.inFullPrecision().claim("running_var", {channels}, Initial::Ones);
  }
}

at::Tensor MmbertFusion::project(int tap, const at::Tensor& map) const {
  const auto& [product, mean, variance] = projections_[tap];
  auto cells = map.permute({0, 2, 3, 1}).flatten(1, 2);
  if (mean().defined()) cells = cells.sub(mean()).mul(variance().rsqrt());
  return product(cells).unflatten(1, {map.size(2), -1});
}

at::Tensor MmbertFusion::tokensOf(const Taps& taps) const {
  std::vector<at::Tensor> tokens(taps.size());
  for (int tap = 0; tap < ResNetConfig::taps; ++tap)
    tokens[tap] = project(tap, taps[tap]).relu().mean({1, 2});
  return at::stack(tokens, 1);
}

std::vector<at::Tensor> MmbertFusion::encode(const Tokens& sequence) const {
  std::vector<at::Tensor> outputs;
  auto x = sequence.values;
  for (const auto& layer : layers_) {
    const auto normed = norm_(x);
    x = layer.attention(normed, {normed, sequence.mask, sequence.log}, x);
    x = layer.feedForward(norm_(x), x);
    outputs.push_back(x);
  }
  return outputs;
}

at::Tensor MmbertFusion::transform(const at::Tensor& x) const {
  return hiddenNorm_(hidden_(pooler_(x, {.activation = Activation::Tanh})));
}

at::Tensor MmbertFusion::pool(const Tokens& sequence) const {
  const auto outputs = encode(sequence);
  // Padding counts too, as in the authors' code.
  return transform((poolsAllLayers_ ? at::cat(outputs, 1) : outputs.back()).mean(1, false, at::kFloat));
}

}  // namespace radask
