#pragma once

#include "training/validation.h"

namespace radask {

/// Whether a measure runs from 0 to 1, as accuracies and AUCs do and losses do not.
bool isShare(const std::string& measure);
/// "MLM loss" for "mlm_loss".
std::string titleOf(const std::string& measure);
/// "accuracy 81.2%, loss 0.734". A total loss is left out beside its parts.
std::string textOf(const Measures& measures);

}  // namespace radask
