#pragma once

#include "training/answering/focus.h"
#include "training/answering/rehearsal.h"
#include "training/task.h"

namespace radask {

/// Visual question answering, or classifying a picture with its text, as a choice among the model's answers.
class AnsweringTask : public Task {
 public:
  explicit AnsweringTask(const Learner& learner);

  std::int64_t length(int example) override;
  at::Tensor loss(std::span<const Draw> draws) override;
  Validation validate() override;
  void write(const Path& folder) override;

 private:
  /// Logits, for the examples and for questions whose answers should not change.
  struct Pass {
    at::Tensor logits, probeLogits, teacherLogits;
    Looks looks;
    at::Tensor routeLogits;
  };
  /// If the fusion is frozen, its output is computed once, and steps run the head alone.
  struct Pooled {
    std::vector<at::Tensor> training;  // by view: [examples, 2D]
    at::Tensor validation, probes, teacherLogits;
  };

  [[nodiscard]] at::Tensor pool(std::span<const Example> examples, int view);
  [[nodiscard]] Pooled poolAll();
  [[nodiscard]] Pass throughHead(std::span<const Draw> draws) const;
  [[nodiscard]] Pass throughFusion(std::span<const Draw> draws);
  /// `logits` are the router's. Examples of no known category teach it nothing.
  [[nodiscard]] at::Tensor routingLoss(const at::Tensor& logits, std::span<const Draw> draws) const;
  [[nodiscard]] at::Tensor validationLogits();

  const Learner& learner_;
  const TrainingSet& set_;
  PictureFeatures pictures_;
  TextFeatures texts_;
  std::unique_ptr<Rehearsal> rehearsal_;
  std::unique_ptr<Focus> focus_;
  std::optional<Pooled> pooled_;
};

}  // namespace radask
