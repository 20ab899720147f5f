#pragma once

#include "inference/layers/transformer.h"

namespace radask {

/// BERT or RoBERTa, which differ only in tokenizer and in how their position tables are stored. For MMBERT it
/// has no layers.
class TextEncoder {
 public:
  TextEncoder(const Scope& scope, const TextEncoderConfig& config);

  /// Ids [B, T] → [B, T, D]. `mask` is as in Tokens.
  [[nodiscard]] Tokens operator()(const at::Tensor& ids, const at::Tensor& mask = {}) const;
  /// The embeddings of a text that is all padding: [1, length, D].
  [[nodiscard]] at::Tensor padding(std::int64_t length) const;

 private:
  [[nodiscard]] at::Tensor embed(const at::Tensor& ids, const at::Tensor& segments) const;

  at::ScalarType type_;
  double dropout_;
  Parameter words_, positions_, segment_;
  Parameter secondSegment_;  // MMBERT's words are in it
  LayerNorm inputNorm_;
  std::vector<TransformerLayer> layers_;
};

/// The mask of Tokens for texts of these `lengths`, padded to the longest.
at::Tensor paddingMask(const std::vector<std::int64_t>& lengths, const Backend& backend);

}  // namespace radask
