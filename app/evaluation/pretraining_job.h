#pragma once

#include "app/evaluation/evaluation_job.h"

namespace radask {

inline constexpr auto pretrainingScoreJobKind = "evaluate pretrain";

/// Scores a pre-trained model on captions, by the objectives that it was trained with.
JobOrder pretrainingScoreOrder(Workspace& workspace, const EvaluationRequest& request);
JobReport runPretrainingScoreJob(RunningJob& job);

}  // namespace radask
