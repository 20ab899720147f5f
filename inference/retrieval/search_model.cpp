#include "inference/retrieval/search_model.h"

#include <cmath>

#include <ATen/ops/cat.h>
#include <ATen/ops/pad_sequence.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>

#include "inference/vectors.h"

namespace radask {
namespace {

/// The shared space's part in the likeness of two pictures; their traits make up the rest.
constexpr double sharedPart = 0.3;
/// How much of its popularity a picture loses when it is found by text. Chosen by cross-validation.
constexpr double popularityDiscount = 0.5;

}  // namespace

SearchModel::SearchModel(const Network& model, const Backend& backend, std::optional<SearchHeads> heads,
                         std::optional<Linear> publishedRank)
    : model_(model), backend_(backend), heads_(std::move(heads)), publishedRank_(std::move(publishedRank)) {}

EncodedText SearchModel::encode(TokenIds ids) const {
  auto tokens = model_.textEncoder(at::tensor(ids).unsqueeze(0)).values[0];
  return {std::move(ids), std::move(tokens)};
}

at::Tensor SearchModel::embed(const at::Tensor& picture, PictureRole role) const {
  if (!heads_) return unitRows(picture[0]);
  const auto summary = summarisePictures(picture.unsqueeze(0));
  const auto shared = heads_->shared(summary);
  return at::cat({shared[0].mul(std::sqrt(sharedPart)),
                  unitRows(heads_->traits(summary))[0].mul(std::sqrt(1 - sharedPart)),
                  heads_->popularity(shared).mul(role == PictureRole::Query ? 0 : -popularityDiscount)});
}

at::Tensor SearchModel::embed(const EncodedText& text) const {
  const auto shared = heads_.value().shared(summariseTexts(text.tokens.unsqueeze(0), {&text.ids, 1}))[0];
  return at::cat(
      {shared.div(std::sqrt(sharedPart)), shared.new_zeros({SearchHeads::traitCount}), shared.new_ones({1})});
}

at::Tensor SearchModel::match(std::span<const at::Tensor> pictures,
                              std::span<const EncodedText> texts) const {
  std::vector<at::Tensor> tokens;
  std::vector<std::int64_t> lengths;
  for (const auto& text : texts) {
    tokens.push_back(text.tokens);
    lengths.push_back(text.tokens.size(0));
  }
  const Tokens padded{at::pad_sequence(tokens, /*batch_first=*/true), paddingMask(lengths, backend_)};
  const auto pooled = model_.pool(at::stack({pictures.data(), pictures.size()}), padded);
  if (heads_) return heads_->rank(pooled).cpu();
  return (publishedRank_ ? *publishedRank_ : model_.matchHead.value())(pooled).select(1, -1).cpu();
}

}  // namespace radask
