#pragma once

#include "training/features.h"
#include "training/task.h"

namespace radask {

/// Learns from pictures and their captions. M3AE guesses masked words, restores masked patches and tells true
/// pairs from false, each in a forward pass of its own. MMBERT guesses masked keywords.
class PretrainingTask : public Task {
 public:
  explicit PretrainingTask(const Learner& learner);

  std::int64_t length(int example) override;
  at::Tensor loss(std::span<const Draw> draws) override;
  Validation validate() override;

 private:
  struct Pass {
    std::span<const Example> others;  // that false pairs are drawn from
    std::vector<View> views;
    std::vector<std::string> captions;
    std::vector<MaskedSample> samples;  // of its first pairs, to be filled in
    at::Tensor loss;
    Measures measures;
  };

  void run(Pass& pass);
  static void count(Pass& pass, const std::string& objective, const at::Tensor& loss, double weight);
  void guessMaskedWords(Pass& pass);
  void restoreMaskedPatches(Pass& pass);
  void matchPairs(Pass& pass);

  const Learner& learner_;
  const Network& model_;
  const PretrainingHeads& heads_;
  const TrainingOptions& options_;
  PictureFeatures pictures_;
  TextFeatures texts_;
};

}  // namespace radask
