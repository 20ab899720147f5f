#pragma once

#include "inference/models/network.h"
#include "inference/retrieval/search_heads.h"

namespace radask {

struct EncodedText {
  TokenIds ids;
  at::Tensor tokens;  // [T, D]
};

enum class PictureRole { Candidate, Query };

/// A model as both a dual encoder and a fusion encoder. Pictures are given as the tokens that its fusion
/// reads.
class SearchModel {
 public:
  /// Without `heads`, pictures are embedded by their class token and texts not at all. The matching head is
  /// then `publishedRank` if there is one, and else the checkpoint's raw logit for "they match".
  SearchModel(const Network& model, const Backend& backend, std::optional<SearchHeads> heads,
              std::optional<Linear> publishedRank = {});

  [[nodiscard]] bool embedsText() const { return heads_.has_value(); }
  /// A classifier of pictures alone may have inherited the head, but has no fusion to feed it.
  [[nodiscard]] bool matches() const {
    return model_.config.purpose != Purpose::Labelling && (heads_ || publishedRank_ || model_.matchHead);
  }

  [[nodiscard]] EncodedText encode(TokenIds ids) const;
  /// [1 + patches, D] → [width]. A query's product with a candidate is their cosine.
  [[nodiscard]] at::Tensor embed(const at::Tensor& picture, PictureRole role = PictureRole::Candidate) const;
  /// [width]. Its product with a candidate is their cosine in the shared space, less some of its popularity.
  [[nodiscard]] at::Tensor embed(const EncodedText& text) const;
  /// The second stage's logit for each picture with the text at the same place: [B], on the CPU.
  [[nodiscard]] at::Tensor match(std::span<const at::Tensor> pictures,
                                 std::span<const EncodedText> texts) const;

 private:
  const Network& model_;
  Backend backend_;
  std::optional<SearchHeads> heads_;
  std::optional<Linear> publishedRank_;
};

}  // namespace radask
