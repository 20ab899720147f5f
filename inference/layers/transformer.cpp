#include "inference/layers/transformer.h"

#include <ATen/ops/layer_norm.h>

namespace radask {

LayerNorm::LayerNorm(const Scope& scope, std::int64_t width, double epsilon)
    : epsilon_(epsilon), hasOwnKernels_(scope.backend().hasOwnKernels()) {
  // Only the CPU kernel takes full-precision gains with half-precision input.
  const auto own = scope.backend().device.is_cpu() ? scope.inFullPrecision() : scope;
  gain_ = own.claim("weight", {width}, Initial::Ones);
  bias_ = own.claim("bias", {width}, Initial::Zeros);
}

at::Tensor LayerNorm::operator()(const at::Tensor& x) const {
  if (hasOwnKernels_ && !x.requires_grad() && gain_.isFrozen())
    return kernels::normalise(x, gain_(), bias_(), epsilon_);
  return at::layer_norm(x, {x.size(-1)}, gain_(), bias_(), epsilon_);
}

FeedForward::FeedForward(const Scope& scope, const StackConfig& config, Activation activation)
    : expand_(scope / "expand", config.width, config.innerWidth),
      contract_(scope / "contract", config.innerWidth, config.width),
      activation_(activation),
      dropout_(config.dropout) {}

at::Tensor FeedForward::operator()(const at::Tensor& x, const at::Tensor& residual) const {
  return contract_(expand_(x, {.activation = activation_}), {.dropout = dropout_, .residual = residual});
}

TransformerLayer::TransformerLayer(const Scope& scope, const StackConfig& config, Activation activation)
    : attention_(scope / "attention", config),
      attentionNorm_(scope / "attention_norm", config),
      feedForward_(scope / "feed_forward", config, activation),
      feedForwardNorm_(scope / "feed_forward_norm", config) {}

at::Tensor TransformerLayer::preNorm(const at::Tensor& x) const {
  const auto normed = attentionNorm_(x);
  const auto attended = attention_(normed, {normed}, x);
  return feedForward_(feedForwardNorm_(attended), attended);
}

at::Tensor TransformerLayer::postNormAttention(const at::Tensor& x, const Tokens& all) const {
  return attentionNorm_(attention_(x, all, x));
}

at::Tensor TransformerLayer::postNormFeedForward(const at::Tensor& x) const {
  return feedForwardNorm_(feedForward_(x, x));
}

}  // namespace radask
