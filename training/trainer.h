#pragma once

#include <optional>

#include "inference/engine/runtime.h"
#include "inference/weights/model_folder.h"
#include "training/options.h"
#include "training/training_set.h"

namespace radask {

struct TrainingProgress {
  int step = 0;
  int steps = 0;
  int epoch = 0;  // from 1
  double loss = 0;
  bool endsEpoch = false;  // and its checkpoint is written
  std::optional<double> validationAccuracy;
};

struct TrainingRun {
  /// Its answers may go on past those of its head, which is then extended.
  ModelFolder start;
  TrainingSet set;
  TrainingOptions options;
  Runtime runtime;
  Path featureCache;  // see Features
  Path checkpoint;    // if it exists, the run goes on from it
  std::function<void(double fraction)> onEncoding = [](double) {};
  std::function<void(const TrainingProgress&)> onStep = [](const TrainingProgress&) {};
};

struct TrainingResult {
  int steps = 0;
  double loss = 0;
  int bestEpoch = 0;
  std::optional<double> validationAccuracy;
  double seconds = 0;
};

/// Trains the fusion and the answer head on frozen encoders. The model written to `target` is that of the
/// epoch with the best validation accuracy, or of the last epoch if there is no validation data.
TrainingResult train(const TrainingRun& run, const Path& target);

}  // namespace radask
