#pragma once

#include "inference/checks/experience.h"
#include "training/features.h"

namespace radask {

/// The starting model's experience with this run's added: its pictures, questions and findings, and
/// temperatures and limits fitted on what it did not train on. `validationLogits` is undefined if there is no
/// such data.
Experience experienceAfter(const Learner& learner, const PictureFeatures& pictures, TextFeatures& texts,
                           const at::Tensor& validationLogits);

}  // namespace radask
