#pragma once

#include <optional>

#include <QStringList>

#include "app/jobs/job_store.h"

namespace radask {

class RunningJob;
struct JobReport;

inline constexpr auto trainingJobKind = "train";

struct TrainingRequest {
  QStringList datasets;
  QString name;
  QString from;    // a model's name or folder; empty: the preset's new model
  QString preset;  // empty: "fine-tune" with `from`, else "starter"
  // These replace what the preset says.
  QString imageEncoderFolder;
  QString textEncoderFolder;
  std::optional<int> epochs;
  std::optional<double> minutes;
  std::optional<int> seed;
  Runtime runtime;
};

/// Checks the request, and adds all that it takes to resume it.
JobOrder trainingOrder(Workspace& workspace, const TrainingRequest& request);

/// Trains, going on from the job's checkpoint if it has one, and adds the model to the workspace.
JobReport runTrainingJob(RunningJob& job);

}  // namespace radask
