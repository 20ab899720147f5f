#pragma once

#include "inference/weights/parameters.h"
#include "training/trainer.h"

namespace radask {

/// The weights of a run's starting model on its device, with what its task adds. Those that `tuning` names
/// are set to learn; without one, none is.
Parameters startingParameters(const TrainingRun& run, std::optional<Tuning> tuning);

/// Whether the run goes on with an answer head that was trained before.
bool startsWithAnswers(const TrainingRun& run);

}  // namespace radask
