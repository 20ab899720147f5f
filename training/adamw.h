#pragma once

#include "inference/weights/tensor_map.h"

namespace radask {

/// AdamW in one fused pass over each tensor, with gradients clipped to norm 1. Only matrices decay.
class AdamW {
 public:
  AdamW(TensorMap parameters, double weightDecay);

  /// Applies the parameters' gradients and clears them.
  void step(double learningRate);

  /// The live parameters and moments: storing and refilling them resumes a run.
  [[nodiscard]] TensorMap state() const;

 private:
  struct Slot {
    at::Tensor parameter, mean, variance, steps;
  };

  void update(bool matrices, double learningRate, const at::Tensor& gradientDivisor);

  std::map<std::string, Slot> slots_;
  double weightDecay_;
};

}  // namespace radask
