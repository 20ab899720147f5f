#pragma once

#include "inference/models/fusion.h"
#include "inference/models/image_encoder.h"
#include "inference/models/text_encoder.h"

namespace radask {

class AnswerHead {
 public:
  AnswerHead(const Scope& scope, std::int64_t width, std::int64_t answers);
  [[nodiscard]] at::Tensor operator()(const at::Tensor& pooled) const;

 private:
  Linear hidden_;
  LayerNorm norm_;
  Linear output_;
};

/// All that can be computed of an image before the question is known.
struct EncodedImage {
  at::Tensor tokens;  // the image encoder's output
  Stream stream;
};

/// M3AE (Chen et al., 2022) at any size, for answering, explaining and training alike.
/// It keeps caches, so it belongs to one thread.
struct M3ae {
  /// Claims every tensor in `parameters`; a missing, extra or misshapen one fails by name.
  M3ae(const M3aeConfig& sizes, Parameters& parameters);

  [[nodiscard]] EncodedImage encodeImage(const at::Tensor& pixels) const;
  /// As encodeImage, from the image encoder's output.
  [[nodiscard]] EncodedImage enterImage(const at::Tensor& tokens) const;
  /// The image encoder's output, reduced to the tokens that the fusion reads.
  [[nodiscard]] at::Tensor poolPatches(const at::Tensor& tokens) const;
  [[nodiscard]] Streams meet(const EncodedImage& image, const at::Tensor& ids,
                             const at::Tensor& mask = {}) const;
  /// From the text encoder's output and the image encoder's pooled one.
  [[nodiscard]] Streams meet(const at::Tensor& pooledImage, const Tokens& text) const;
  /// [B, answers], in full precision.
  [[nodiscard]] at::Tensor answerLogits(const Streams& streams) const;

  M3aeConfig config;
  ImageEncoder imageEncoder;
  TextEncoder textEncoder;
  Fusion fusion;
  std::optional<AnswerHead> answerHead;  // a checkpoint from pre-training has none
  std::optional<Linear> matchHead;       // output 1: the image and text belong together
};

}  // namespace radask
