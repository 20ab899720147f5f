#include "training/objectives.h"

#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/one_hot.h>

namespace radask {

at::Tensor answerLoss(const at::Tensor& logits, const at::Tensor& targets, Scoring scoring) {
  const auto wanted = targets.to(logits.device());
  if (scoring == Scoring::Softmax) return at::cross_entropy_loss(logits, wanted);
  return at::binary_cross_entropy_with_logits(logits, wanted).mul(logits.size(1));
}

at::Tensor driftLoss(const at::Tensor& logits, const at::Tensor& teacherLogits, Scoring scoring) {
  const auto targets = scoring == Scoring::Softmax ? teacherLogits.softmax(-1) : teacherLogits.sigmoid();
  return answerLoss(logits, targets, scoring).sub(answerLoss(teacherLogits, targets, scoring));
}

at::Tensor answerTargets(const at::Tensor& indices, std::int64_t answers, double smoothing) {
  return at::one_hot(indices, answers).mul(1 - smoothing).add(smoothing / static_cast<double>(answers));
}

}  // namespace radask
