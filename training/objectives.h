#pragma once

#include <ATen/core/Tensor.h>

#include "inference/models/config.h"

namespace radask {

/// The mean loss of `logits` [B, answers] against `targets` of the same shape, which run from 0 to 1.
at::Tensor answerLoss(const at::Tensor& logits, const at::Tensor& targets, Scoring scoring);

/// What `logits` lose against a teacher's, beyond what the teacher's own lose: 0 where they agree.
at::Tensor driftLoss(const at::Tensor& logits, const at::Tensor& teacherLogits, Scoring scoring);

/// One-hot targets for the answer indices [B], with `smoothing` spread over all answers.
at::Tensor answerTargets(const at::Tensor& indices, std::int64_t answers, double smoothing = 0);

}  // namespace radask
