#pragma once

#include <span>

#include <ATen/core/Tensor.h>

#include "inference/checks/question_form.h"
#include "training/training_set.h"

namespace radask {

/// For each QuestionForm, the temperature at which the best answer's probability best foretells whether it is
/// right. A form with few examples takes that of all together; with few altogether, there are none.
std::vector<float> fitTemperatures(const at::Tensor& logits, std::span<const Example> examples,
                                   std::span<const Reading> readings);

}  // namespace radask
