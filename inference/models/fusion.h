#pragma once

#include "inference/layers/transformer.h"

namespace radask {

/// One modality's tokens on their way through the fusion.
struct Stream {
  Tokens tokens;
  at::Tensor selfAttended;      // the next round's first step, if it was computed ahead
  bool keepsAllTokens = false;  // else the last round computes only the class token
};

struct Streams {
  Stream text;
  Stream image;
  int round = 0;  // the next to run
  /// If set, it receives the last round's attention to the image: the text's class token's, then the image's
  /// own.
  Looks* lastLooks = nullptr;
};

/// One modality's half of the co-attention.
class FusionTower {
 public:
  FusionTower(const Scope& scope, const StackConfig& config, std::int64_t encoderWidth);

  /// Takes an encoder's output as far as it can go without the other modality.
  [[nodiscard]] Stream enter(const Tokens& encoded, bool keepsAllTokens = false) const;
  [[nodiscard]] Stream advance(int round, const Stream& own, const Tokens& other) const;
  [[nodiscard]] at::Tensor pool(const Stream& last) const;

 private:
  struct Layer {
    Layer(const Scope& scope, const StackConfig& config);
    TransformerLayer own;
    Attention crossAttention;
    LayerNorm crossAttentionNorm;
  };

  [[nodiscard]] at::Tensor attendToSelf(int round, const Stream& stream) const;

  Linear projection_;
  Parameter modality_;
  std::vector<Layer> layers_;
  Linear pooler_;
};

/// M3AE's co-attention: in each round, text and image each read themselves and then the other.
struct Fusion {
  Fusion(const Scope& scope, const ModelConfig& config);

  /// Runs the rounds before `round`.
  [[nodiscard]] Streams advanceTo(int round, Streams streams) const;
  /// Runs the remaining rounds and returns the pooled feature [B, 2D].
  [[nodiscard]] at::Tensor operator()(const Streams& streams) const;

  int rounds;
  FusionTower text, image;
};

}  // namespace radask
