#pragma once

#include "inference/retrieval/recall_pool.h"
#include "training/features.h"
#include "training/task.h"

namespace radask {

/// Learns to search. An example's question is its caption, and its answers, if any, are its picture's traits,
/// numbered from the commonest. The embeddings learn by contrast within a pass, and the matching head on the
/// negatives that they find hardest. With `randomNegatives` it is the paper's protocol instead, in which the
/// matching head alone has a loss.
class RetrievalTask : public Task {
 public:
  explicit RetrievalTask(const Learner& learner);

  /// Contrast needs batches that are mixed at random.
  [[nodiscard]] std::int64_t length(int /*example*/) override { return 0; }
  [[nodiscard]] at::Tensor loss(std::span<const Draw> draws) override;
  /// The first stage's R@10 in both directions; by the paper's protocol, the share of captions that beat
  /// their negatives.
  [[nodiscard]] Validation validate() override;
  /// Notes whether re-ranking helps on the validation pairs.
  void write(const Path& folder) override;

 private:
  struct Pass {
    std::vector<const Example*> examples;
    at::Tensor pictures;
    Tokens texts;
    at::Tensor pictureSummary;
    TextSummary textSummary;
  };

  void startHeads();
  [[nodiscard]] Pass encode(std::span<const Draw> draws);
  [[nodiscard]] at::Tensor traitLoss(const Pass& pass, const at::Tensor& textEmbeddings) const;
  [[nodiscard]] at::Tensor hardNegativeLoss(const Pass& pass, const at::Tensor& logits,
                                            const at::Tensor& arePartners) const;
  /// The matching head's logits [1 + negatives] for a picture's own caption, and then for random ones of
  /// `all`.
  [[nodiscard]] at::Tensor againstRandomCaptions(const Example& example, int view,
                                                 std::span<const Example> all);
  [[nodiscard]] double validationAccuracy();
  [[nodiscard]] StageRecalls validationRecalls(int rerankDepth);

  const Learner& learner_;
  const TrainingSet& set_;
  const SearchHeads& heads_;
  PictureFeatures pictures_;
  TextFeatures texts_;
  bool headsAreNew_;
  bool hasTraits_;
};

}  // namespace radask
