#pragma once

#include "inference/weights/memory.h"
#include "training/features.h"

namespace radask {

/// The starting model's memory, with a random sample of the run's training pictures and their questions
/// added.
Memory remember(const TrainingRun& run, const PictureFeatures& pictures);

}  // namespace radask
