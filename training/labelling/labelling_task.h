#pragma once

#include "training/features.h"
#include "training/task.h"

namespace radask {

/// Says of each of the model's labels whether it applies to a picture. An example's answers are those that
/// do.
class LabellingTask : public Task {
 public:
  explicit LabellingTask(const Learner& learner);

  std::int64_t length(int /*example*/) override { return 0; }
  at::Tensor loss(std::span<const Draw> draws) override;
  Validation validate() override;

 private:
  [[nodiscard]] at::Tensor logitsOf(std::span<const View> views) const;
  [[nodiscard]] at::Tensor targetsOf(const Example& example) const;

  const Learner& learner_;
  PictureFeatures pictures_;
};

}  // namespace radask
