#pragma once

#include <span>

#include "inference/layers/linear.h"
#include "inference/text/tokenizer.h"

namespace radask {

/// The class token with the mean and the spread of the patches: [B, 1 + patches, D] → [B, 3D].
at::Tensor summarisePictures(const at::Tensor& tokens);

/// A sentence encoder blurs rare words such as "pneumothorax", so a text's own words count beside its
/// meaning.
struct TextSummary {
  at::Tensor meaning;  // [B, D], the mean token at length 1
  at::Tensor words;    // [B, T], ids
  at::Tensor weights;  // [B, T], at length 1; 0 for padding and repeats
};

/// From the text encoder's output [B, T, D], and the unpadded ids behind it.
TextSummary summariseTexts(const at::Tensor& tokens, std::span<const TokenIds> ids);

/// What a model adds for search. Its weights are those named "search.", and have a file of their own.
class SearchHeads {
 public:
  static constexpr auto prefix = "search.";
  static constexpr std::int64_t sharedWidth = 128;
  static constexpr std::int64_t traitCount = 64;
  static constexpr std::int64_t sampledCaptions = 2048;

  SearchHeads(Parameters& parameters, const ModelConfig& config);

  /// `config` with room for a caption, which is longer than a question.
  static TextEncoderConfig forCaptions(TextEncoderConfig config);

  /// The space that pictures share with texts: [B, sharedWidth], at length 1.
  [[nodiscard]] at::Tensor shared(const at::Tensor& pictureSummary) const;
  [[nodiscard]] at::Tensor shared(const TextSummary& summary) const;
  /// How well each of the commonest training answers fits, such as a plane or an organ: [B, traitCount].
  [[nodiscard]] at::Tensor traits(const at::Tensor& pictureSummary) const;
  /// How well pictures in the shared space fit captions at large, as a cosine: [B]. A picture that fits them
  /// all would otherwise come up for every text.
  [[nodiscard]] at::Tensor popularity(const at::Tensor& shared) const;
  /// The matching head, on the fusion's pooled feature: [B].
  [[nodiscard]] at::Tensor rank(const at::Tensor& pooled) const { return rank_(pooled).squeeze(-1); }

 private:
  [[nodiscard]] at::Tensor standardise(const at::Tensor& summary, double dropout) const;

  Parameter centre_, spread_, captions_, words_;
  Linear picture_, text_, traitsHidden_, traitsOutput_, rank_;
};

}  // namespace radask
