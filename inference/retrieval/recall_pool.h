#pragma once

#include "inference/retrieval/recall.h"
#include "inference/retrieval/search_model.h"

namespace radask {

/// Pictures and captions that are ranked against each other. One that occurs in several pairs stands once.
class RecallPool {
 public:
  RecallPool(const SearchModel& model, std::span<const CaptionPair> pairs,
             const std::function<at::Tensor(int picture)>& encodePicture,
             const std::function<EncodedText(const std::string& caption)>& encodeCaption);

  [[nodiscard]] StageRecalls score(const RecallPlan& plan) const;

 private:
  // Each of these matrices is [pictures, captions].
  [[nodiscard]] at::Tensor cosines() const;
  /// The matching head's logits where `wanted` is true, and 0 elsewhere.
  [[nodiscard]] at::Tensor match(const at::Tensor& wanted, const RecallPlan& plan) const;
  [[nodiscard]] Recall recallOf(const at::Tensor& forCaptions, const at::Tensor& forPictures) const;

  const SearchModel& model_;
  std::vector<at::Tensor> pictures_;
  std::vector<EncodedText> captions_;
  at::Tensor arePartners_;
};

/// Of the queries in the rows of `scores`. A score that is no number counts as a miss.
Recall::AtDepths recallAtDepths(const at::Tensor& scores, const at::Tensor& arePartners);

}  // namespace radask
