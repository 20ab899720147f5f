#pragma once

#include <vector>

#include "training/options.h"
#include "training/task.h"

namespace radask {

/// Which examples each step sees, and at which learning rate. It all follows from the seed and the step.
class Schedule {
 public:
  Schedule(const TrainingOptions& options, std::size_t examples);

  [[nodiscard]] int stepsPerEpoch() const { return stepsPerRound_ * roundsPerEpoch_; }
  [[nodiscard]] int examplesPerEpoch() const { return examples_ * roundsPerEpoch_; }
  [[nodiscard]] int steps() const {
    return options_.steps > 0 ? options_.steps : stepsPerEpoch() * options_.epochs;
  }
  [[nodiscard]] std::vector<std::vector<Draw>> batches(int epoch, Task& task) const;
  /// The share of the run that is over.
  [[nodiscard]] double done(double step, double seconds) const;
  /// Rises and then falls in straight lines, unless the options leave it to a Plateau.
  [[nodiscard]] double learningRate(int step, double seconds) const;

 private:
  TrainingOptions options_;
  int examples_;
  int stepsPerRound_;  // a round shows every example once
  int roundsPerEpoch_;
};

}  // namespace radask
