#include "inference/retrieval/recall_pool.h"

#include <limits>
#include <map>
#include <numeric>

#include <ATen/ops/ones_like.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>

namespace radask {
namespace {

constexpr auto lowest = -std::numeric_limits<float>::infinity();

/// Marks the `depth` best along a dimension.
at::Tensor shortlist(const at::Tensor& scores, std::int64_t dimension, std::int64_t depth) {
  const auto best = std::get<1>(scores.topk(std::min(depth, scores.size(dimension)), dimension));
  return at::zeros_like(scores, at::kBool).scatter(dimension, best, true);
}

}  // namespace

double Recall::mean() const {
  const auto sum = [](const AtDepths& shares) { return std::reduce(shares.begin(), shares.end()); };
  return (sum(textToImage) + sum(imageToText)) / (2 * depths.size());
}

Recall::AtDepths recallAtDepths(const at::Tensor& scores, const at::Tensor& arePartners) {
  const auto bestPartner = scores.masked_fill(arePartners.logical_not(), lowest).amax(1, /*keepdim=*/true);
  const auto ahead = scores.lt(bestPartner).logical_or(arePartners).logical_not().sum(1);
  Recall::AtDepths shares;
  std::ranges::transform(Recall::depths, shares.begin(),
                         [&](int depth) { return ahead.lt(depth).to(at::kDouble).mean().item<double>(); });
  return shares;
}

RecallPool::RecallPool(const SearchModel& model, std::span<const CaptionPair> pairs,
                       const std::function<at::Tensor(int)>& encodePicture,
                       const std::function<EncodedText(const std::string&)>& encodeCaption)
    : model_(model) {
  std::map<int, std::int64_t> rows;
  std::map<std::string, std::int64_t> columns;
  for (const auto& [picture, caption] : pairs) {
    if (rows.try_emplace(picture, rows.size()).second) pictures_.push_back(encodePicture(picture));
    if (columns.try_emplace(caption, columns.size()).second) captions_.push_back(encodeCaption(caption));
  }
  arePartners_ = at::zeros({std::ssize(rows), std::ssize(columns)}, at::kBool);
  for (const auto& [picture, caption] : pairs) arePartners_[rows[picture]][columns[caption]] = true;
}

at::Tensor RecallPool::cosines() const {
  const auto embedAll = [&](const auto& items) {
    std::vector<at::Tensor> embeddings;
    embeddings.reserve(items.size());
    for (const auto& item : items) embeddings.push_back(model_.embed(item));
    return at::stack(embeddings).cpu();
  };
  return embedAll(pictures_).mm(embedAll(captions_).t());
}

at::Tensor RecallPool::match(const at::Tensor& wanted, const RecallPlan& plan) const {
  constexpr std::int64_t pairsPerPass = 16;
  auto logits = at::zeros(wanted.sizes());
  // Caption by caption, so that no pass computes padding.
  for (std::int64_t column = 0; column < std::ssize(captions_); ++column) {
    for (const auto& rows : wanted.select(1, column).nonzero().flatten().split(pairsPerPass)) {
      plan.onMatching(static_cast<double>(column) / static_cast<double>(captions_.size()));
      std::vector<at::Tensor> pictures;
      for (const auto row : std::span(rows.const_data_ptr<std::int64_t>(), rows.numel()))
        pictures.push_back(pictures_[row]);
      if (pictures.empty()) continue;
      const std::vector texts(pictures.size(), captions_[column]);
      logits.select(1, column).index_copy_(0, rows, model_.match(pictures, texts));
    }
  }
  return logits;
}

Recall RecallPool::recallOf(const at::Tensor& forCaptions, const at::Tensor& forPictures) const {
  return {recallAtDepths(forCaptions.t(), arePartners_.t()), recallAtDepths(forPictures, arePartners_)};
}

StageRecalls RecallPool::score(const RecallPlan& plan) const {
  StageRecalls recalls;
  at::Tensor logits;
  if (plan.allPairs || !model_.embedsText()) {
    logits = match(at::ones_like(arePartners_), plan);
    recalls.allPairs = recallOf(logits, logits);
  }
  if (!model_.embedsText()) return recalls;

  const auto first = cosines().div(cosinePerLogit);
  recalls.embeddings = recallOf(first, first);
  if (plan.rerankDepth == 0) return recalls;

  const auto pictureLists = shortlist(first, 0, plan.rerankDepth);
  const auto captionLists = shortlist(first, 1, plan.rerankDepth);
  if (!logits.defined()) logits = match(pictureLists.logical_or(captionLists), plan);
  const auto gains = logits.sub(logits.min());  // never negative, so a shortlist stays ahead of the rest
  recalls.reranked = recallOf(first.add(gains.mul(pictureLists)), first.add(gains.mul(captionLists)));
  return recalls;
}

}  // namespace radask
