#pragma once

#include "app/datasets/training_data.h"
#include "app/models/model_store.h"
#include "training/trainer.h"

namespace radask {

/// A request with its base model opened and its data read.
struct TrainingSetup {
  std::optional<StoredModel> parent;
  TrainingData data;
  TrainingRun run;  // without checkpoint, feature cache and callbacks
};

/// `request` is what checkedRequest returns.
TrainingSetup setUpTraining(Workspace& workspace, const nlohmann::json& request, const Runtime& runtime,
                            const DownloadWatcher& onDownload,
                            const std::function<void(double fraction)>& onReading);

}  // namespace radask
