#pragma once

#include "inference/layers/transformer.h"
#include "inference/models/resnet.h"

namespace radask {

/// All of MMBERT between its pretrained encoders and its last linear layer.
class MmbertFusion {
 public:
  MmbertFusion(const Scope& scope, const ModelConfig& config);

  /// One tap's map at the model's width, before its ReLU: [B, side, side, D].
  [[nodiscard]] at::Tensor project(int tap, const at::Tensor& map) const;
  /// [B, taps, D]
  [[nodiscard]] at::Tensor tokensOf(const Taps& taps) const;
  /// Each layer's output, [B, L, D].
  [[nodiscard]] std::vector<at::Tensor> encode(const Tokens& sequence) const;
  /// What the last linear layer reads: of one token, or of the mean of all.
  [[nodiscard]] at::Tensor transform(const at::Tensor& x) const;
  [[nodiscard]] at::Tensor pool(const Tokens& sequence) const;

 private:
  /// Averaged taps differ little from picture to picture beside what they all share, so they are
  /// standardised.
  struct Projection {
    Linear product;
    Parameter mean, variance;  // of each channel; undefined for a tap that is not averaged
  };

  struct Layer {
    Layer(const Scope& scope, const StackConfig& config);
    Attention attention;
    FeedForward feedForward;
  };

  bool poolsAllLayers_;
  std::vector<Projection> projections_;
  LayerNorm norm_;  // one for both halves of every layer, as in the authors' code
  std::vector<Layer> layers_;
  Linear pooler_, hidden_;
  LayerNorm hiddenNorm_;
};

}  // namespace radask
