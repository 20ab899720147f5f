#pragma once

#include "training/trainer.h"

namespace radask {

/// All that another rank must know to take part in a run. Files are named, so the ranks must see the same
/// ones.
std::string briefingOf(const TrainingRun& run);
TrainingRun runFromBriefing(const std::string& briefing);

}  // namespace radask
