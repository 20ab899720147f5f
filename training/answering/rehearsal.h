#pragma once

#include "inference/weights/memory.h"
#include "training/features.h"

namespace radask {

/// Questions that a fine-tune is not about, with what its starting model answers. Holding the learner to
/// those answers keeps it from forgetting, without the data that the starting model learned from.
class Rehearsal {
 public:
  /// Null if the run is free to forget, or there is nothing to keep.
  static std::unique_ptr<Rehearsal> forRun(const Learner& learner);

  struct Probes {
    at::Tensor remembered;               // the image tokens of the probes that follow the set's own
    std::vector<std::string> questions;  // one for each of the set's views, then for each remembered picture
    at::Tensor pooled;                   // the starting fusion's output
    at::Tensor logits;                   // the starting model's
  };
  /// Asks each of `views`, and some remembered pictures, a question that was once asked of a similar picture.
  [[nodiscard]] Probes draw(std::span<const View> views);

  Rehearsal(const TrainingRun& run, Memory memory);

 private:
  /// Marks the remembered pictures most like each of these: [B, remembered].
  [[nodiscard]] at::Tensor neighboursOf(const at::Tensor& tokens) const;
  [[nodiscard]] at::Tensor meaningsOf(std::span<const std::string> questions);
  void markWhatIsTaught();

  Learner teacher_;
  PictureFeatures pictures_;
  TextFeatures texts_;
  Memory memory_;
  at::Tensor asked_;            // [remembered, questions]
  at::Tensor taughtQuestions_;  // [questions]: those that the set asks too, in its own words
  at::Tensor taughtPictures_;   // [remembered]: those most like the set's
};

}  // namespace radask
