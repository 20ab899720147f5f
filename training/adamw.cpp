#include "training/adamw.h"

#include <ATen/ops/_foreach_add.h>
#include <ATen/ops/_foreach_norm.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/stack.h>
#include <c10/core/GradMode.h>

namespace radask {
namespace {

/// M3AE's three groups. Its modality table goes with the encoders, when those learn.
double rateFactorOf(const std::string& name, const TrainingOptions& options) {
  const bool isModality = name.ends_with(".modality") && options.tuning == Tuning::Everything;
  if (isModality || name.contains("_encoder.")) return options.encoderRateFactor;
  return name.starts_with("fusion.") ? 1 : options.headRateFactor;
}

}  // namespace

AdamW::AdamW(const TensorMap& parameters, const TrainingOptions& options)
    : beta2_(options.beta2), clipNorm_(options.clipNorm) {
  for (const auto& [name, parameter] : parameters) {
    const auto zeros = parameter.new_zeros(parameter.sizes());
    slots_[name] = {parameter, zeros, zeros.clone(), parameter.new_zeros({})};
    groups_[{rateFactorOf(name, options), parameter.dim() > 1 ? options.weightDecay : 0}].push_back(
        &slots_[name]);
  }
}

void AdamW::step(double learningRate) {
  const c10::AutoGradMode unrecorded(false);
  std::vector<at::Tensor> gradients;
  for (const auto& [name, slot] : slots_) {
    if (slot.parameter.grad().defined()) gradients.push_back(slot.parameter.grad());
  }
  std::optional<at::Tensor> divisor;
  if (clipNorm_ > 0) divisor = at::stack(at::_foreach_norm(gradients)).norm().div(clipNorm_).clamp_min(1);
  for (const auto& [group, members] : groups_) update(group, learningRate, divisor);
  for (const auto& [name, slot] : slots_) slot.parameter.mutable_grad().reset();
}

void AdamW::update(const Group& group, double learningRate,
                   const std::optional<at::Tensor>& gradientDivisor) {
  std::vector<at::Tensor> parameters, gradients, means, variances, steps;
  for (const auto* slot : groups_.at(group)) {
    if (!slot->parameter.grad().defined()) continue;
    parameters.push_back(slot->parameter);
    gradients.push_back(slot->parameter.grad());
    means.push_back(slot->mean);
    variances.push_back(slot->variance);
    steps.push_back(slot->steps);
  }
  if (parameters.empty()) return;
  at::_foreach_add_(steps, 1);
  at::_fused_adamw_(parameters, gradients, means, variances, {}, steps, learningRate * group.rateFactor,
                    /*beta1=*/0.9, beta2_, group.weightDecay, /*eps=*/1e-8, /*amsgrad=*/false,
                    /*maximize=*/false, gradientDivisor);
}

TensorMap AdamW::state() const {
  TensorMap state;
  for (const auto& [name, slot] : slots_) {
    state["parameter." + name] = slot.parameter.detach();
    state["mean." + name] = slot.mean;
    state["variance." + name] = slot.variance;
    state["steps." + name] = slot.steps;
  }
  return state;
}

}  // namespace radask
