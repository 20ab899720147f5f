#pragma once

#include "inference/weights/tensor_map.h"
#include "training/options.h"

namespace radask {

/// AdamW in one fused pass over each tensor, with the options' decay, clipping and rate factors. Only
/// matrices decay.
class AdamW {
 public:
  AdamW(const TensorMap& parameters, const TrainingOptions& options);

  /// Applies the parameters' gradients and clears them.
  void step(double learningRate);

  /// The live parameters and moments: storing and refilling them resumes a run.
  [[nodiscard]] TensorMap state() const;

 private:
  struct Slot {
    at::Tensor parameter, mean, variance, steps;
  };

  struct Group {
    double rateFactor, weightDecay;
    auto operator<=>(const Group&) const = default;
  };

  void update(const Group& group, double learningRate, const std::optional<at::Tensor>& gradientDivisor);

  double beta2_, clipNorm_;
  std::map<std::string, Slot> slots_;
  std::map<Group, std::vector<const Slot*>> groups_;
};

}  // namespace radask
