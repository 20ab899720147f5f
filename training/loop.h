#pragma once

#include "inference/weights/tensor_map.h"
#include "training/task.h"
#include "training/trainer.h"

namespace radask {

/// Fits `weights` to the task, and leaves those of the chosen epoch in them. Every random choice follows from
/// the seed, the step and the pass, so a resumed run repeats an unbroken one, and several ranks repeat one.
TrainingResult fit(Task& task, const TensorMap& weights, const TrainingRun& run);

}  // namespace radask
