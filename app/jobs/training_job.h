#pragma once

#include "app/jobs/training_order.h"

namespace radask {

class RunningJob;
struct JobReport;

/// Trains, going on from the job's checkpoint if it has one, and adds the model to the workspace.
JobReport runTrainingJob(RunningJob& job);

}  // namespace radask
