#pragma once

#include "inference/layers/transformer.h"
#include "training/options.h"

namespace radask {

/// Scores every token of the vocabulary for one place in a text.
class WordHead {
 public:
  WordHead(const Scope& scope, const ModelConfig& config);
  [[nodiscard]] at::Tensor operator()(const at::Tensor& x) const;

 private:
  std::optional<HiddenLayer> hidden_;  // MMBERT has its own in the fusion
  Linear output_;
};

/// M3AE's decoder of masked patches (after He et al., 2022).
class PatchDecoder {
 public:
  PatchDecoder(const Scope& scope, const ModelConfig& config, const StackConfig& stack);

  /// From the class token and the patches numbered `kept`, all patches' pixels: [B, patches, side · side ·
  /// 3].
  [[nodiscard]] at::Tensor operator()(const at::Tensor& tokens, const at::Tensor& kept) const;

 private:
  Linear input_;
  Parameter maskToken_;
  at::Tensor positions_;
  std::vector<TransformerLayer> layers_;
  LayerNorm norm_;
  Linear output_;
};

/// What pre-training adds to a model. Its weights are those named "pretraining.", and have a file of their
/// own.
struct PretrainingHeads {
  static constexpr auto prefix = "pretraining.";

  /// A decoder that `parameters` hold already keeps its size.
  PretrainingHeads(Parameters& parameters, const ModelConfig& config, const TrainingOptions& options);

  std::optional<WordHead> words;
  std::optional<PatchDecoder> patches;
};

}  // namespace radask
