#pragma once

#include <optional>

#include <QStringList>

#include "app/datasets/training_data.h"
#include "app/models/hub.h"
#include "training/trainer.h"

namespace radask {

class Workspace;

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

struct TrainingWatcher {
  DownloadWatcher onDownload;
  std::function<void(std::string_view task, double fraction)> onPreparing;
  std::function<void(const TrainingData&)> onData;
  std::function<void(const TrainingProgress&)> onStep;
};

struct TrainedModel {
  QString name;
  TrainingResult result;
};

/// Checks the request and stores it as a job, with all that it takes to resume it.
std::int64_t addTrainingJob(Workspace& workspace, const TrainingRequest& request);

/// Runs or resumes the job in this thread, and adds its model to the workspace.
TrainedModel runTrainingJob(Workspace& workspace, std::int64_t job, int threads,
                            const TrainingWatcher& watcher);

}  // namespace radask
