#pragma once

#include "training/features.h"
#include "training/task.h"

namespace radask {

/// Teaches the model to attend where an example's boxes are, so that it answers from what was asked about and
/// its maps show that place.
class Focus {
 public:
  /// Null if the fusion does not learn or sees no patches, or the set has no boxes.
  static std::unique_ptr<Focus> forRun(const Learner& learner);
  explicit Focus(const Learner& learner);

  /// The mean divergence of `looks`, as Streams::lastLooks gives them, from the draws' boxes.
  [[nodiscard]] at::Tensor loss(std::span<const at::Tensor> looks, std::span<const Draw> draws) const;

 private:
  /// Shares of the fusion's image tokens, which sum to 1, or to 0 if no box is in view.
  [[nodiscard]] at::Tensor targetOf(const Draw& draw) const;

  const Learner& learner_;
  std::vector<at::Tensor>
      squares_;  // by picture: left, top, width and height of the model's square, in pixels
};

}  // namespace radask
