#pragma once

#include <vector>

#include "inference/layers/attention.h"

namespace radask {

class LayerNorm {
 public:
  LayerNorm(const Scope& scope, std::int64_t width, double epsilon);
  LayerNorm(const Scope& scope, const StackConfig& config)
      : LayerNorm(scope, config.width, config.normEpsilon) {}
  [[nodiscard]] at::Tensor operator()(const at::Tensor& x) const;

 private:
  Parameter gain_, bias_;
  double epsilon_;
  bool hasOwnKernels_;
};

/// The product and normalisation with which a head begins.
struct HiddenLayer {
  HiddenLayer(const Scope& scope, std::int64_t width, double epsilon)
      : product(scope / "hidden", width, width), norm(scope / "norm", width, epsilon) {}

  Linear product;
  LayerNorm norm;
};

class FeedForward {
 public:
  FeedForward(const Scope& scope, const StackConfig& config, Activation activation);
  [[nodiscard]] at::Tensor operator()(const at::Tensor& x, const at::Tensor& residual) const;

 private:
  Linear expand_, contract_;
  Activation activation_;
  double dropout_;
};

/// The parts of a transformer layer. The two kinds differ in where they normalise.
class TransformerLayer {
 public:
  TransformerLayer(const Scope& scope, const StackConfig& config, Activation activation = Activation::Gelu);

  /// As in a vision transformer.
  [[nodiscard]] at::Tensor preNorm(const at::Tensor& x) const;
  /// The two halves of a BERT layer, for the tokens `x` among `all`.
  [[nodiscard]] at::Tensor postNormAttention(const at::Tensor& x, const Tokens& all) const;
  [[nodiscard]] at::Tensor postNormFeedForward(const at::Tensor& x) const;

 private:
  Attention attention_;
  LayerNorm attentionNorm_;
  FeedForward feedForward_;
  LayerNorm feedForwardNorm_;
};

/// Builds layers.0, layers.1 and so on.
template <typename Layer, typename... Arguments>
std::vector<Layer> stackOf(const Scope& scope, const StackConfig& config, const Arguments&... arguments) {
  std::vector<Layer> layers;
  layers.reserve(config.layers);
  for (int i = 0; i < config.layers; ++i) {
    layers.emplace_back(scope / "layers" / std::to_string(i), config, arguments...);
  }
  return layers;
}

}  // namespace radask
