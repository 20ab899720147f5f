#include "inference/models/fusion.h"

#include <ATen/ops/cat.h>

#include "inference/kernels/gpu.h"

namespace radask {

FusionTower::Layer::Layer(const Scope& scope, const StackConfig& config)
    : own(scope, config),
      crossAttention(scope / "cross_attention", config),
      crossAttentionNorm(scope / "cross_attention_norm", config) {}

FusionTower::FusionTower(const Scope& scope, const StackConfig& config, std::int64_t encoderWidth)
    : projection_(scope / "projection", encoderWidth, config.width),
      modality_(scope.claim("modality", {config.width})),
      layers_(stackOf<Layer>(scope, config)),
      pooler_(scope.inFullPrecision() / "pooler", config.width, config.width) {}

Stream FusionTower::enter(const Tokens& encoded, bool keepsAllTokens) const {
  Stream stream{{projection_(encoded.values).add(modality_()), encoded.mask}, {}, keepsAllTokens};
  stream.selfAttended = attendToSelf(0, stream);
  return stream;
}

at::Tensor FusionTower::attendToSelf(int round, const Stream& stream) const {
  const auto& all = stream.tokens.values;
  const bool isCutShort = round + 1 == std::ssize(layers_) && !stream.keepsAllTokens;
  return layers_[round].own.postNormAttention(isCutShort ? all.slice(1, 0, 1) : all, stream.tokens);
}

Stream FusionTower::advance(int round, const Stream& own, const Tokens& other) const {
  const auto& layer = layers_[round];
  const auto x = own.selfAttended.defined() ? own.selfAttended : attendToSelf(round, own);
  const auto crossed = layer.crossAttentionNorm(layer.crossAttention(x, other, x));
  return {{layer.own.postNormFeedForward(crossed), own.tokens.mask}, {}, own.keepsAllTokens};
}

at::Tensor FusionTower::pool(const Stream& last) const {
  return pooler_(last.tokens.values.select(1, 0), {.activation = Activation::Tanh});
}

Fusion::Fusion(const Scope& scope, const ModelConfig& config)
    : rounds(config.fusion.layers),
      text(scope / "text", config.fusion, config.textEncoder.stack.width),
      image(scope / "image", config.fusion, config.imageEncoder.stack.width) {}

Streams Fusion::advanceTo(int round, Streams streams) const {
  while (streams.round < round) {
    if (streams.round + 1 == rounds) streams.image.tokens.log = streams.lastLooks;
    Streams next{.round = streams.round + 1, .lastLooks = streams.lastLooks};
    gpu::sideBySide([&] { next.text = text.advance(streams.round, streams.text, streams.image.tokens); },
                    [&] { next.image = image.advance(streams.round, streams.image, streams.text.tokens); });
    streams = std::move(next);
  }
  return streams;
}

at::Tensor Fusion::operator()(const Streams& streams) const {
  const auto last = advanceTo(rounds, streams);
  return at::cat({text.pool(last.text), image.pool(last.image)}, -1);
}

}  // namespace radask
