#pragma once

#include "app/datasets/dataset.h"
#include "app/evaluation/blind_guess.h"

namespace radask {

/// The questions on which models are scored.
struct Exam {
  /// Without `split`, or if the data set has none, all its questions. Throws if there are none.
  static Exam of(const Dataset& dataset, std::optional<Split> split);

  QString dataset;
  QString split;  // its name, or "all"
  std::vector<Question> questions;
  /// For each question, whether its data set meant it for a test, and not for training or validation.
  std::vector<bool> meantForTest;
  /// It learns from the training split. Where there is none, it learns from the exam, which flatters it.
  BlindGuess guess;
};

}  // namespace radask
