#pragma once

#include <functional>

#include "inference/weights/tensor_map.h"

namespace radask {

/// AdamW in one fused pass over each tensor, with gradients clipped to norm 1. Only matrices decay.
class AdamW {
 public:
  /// `rateFactor` scales the learning rate of a parameter, by its name.
  AdamW(
      const TensorMap& parameters, double weightDecay,
      const std::function<double(const std::string&)>& rateFactor = [](const auto&) { return 1; });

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

  void update(const Group& group, double learningRate, const at::Tensor& gradientDivisor);

  std::map<std::string, Slot> slots_;
  std::map<Group, std::vector<const Slot*>> groups_;
};

}  // namespace radask
