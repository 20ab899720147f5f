#pragma once

#include <optional>

#include "inference/engine/runtime.h"
#include "inference/weights/model_folder.h"
#include "training/options.h"
#include "training/ranks.h"
#include "training/training_set.h"
#include "training/validation.h"

namespace radask {

struct TrainingProgress {
  int step = 0;
  int steps = 0;
  int epoch = 0;  // from 1; pre-training also reports 0, before its first step
  double loss = 0;
  bool endsEpoch = false;  // and its checkpoint is written
  Validation validation;   // empty within an epoch, and without validation data
};

struct TrainingRun {
  /// Its answers may go on past those of its head, which is then extended.
  ModelFolder start;
  TrainingSet set;
  TrainingOptions options;
  Runtime runtime;
  Path featureCache;  // see PictureFeatures
  Path checkpoint;    // if it exists, the run goes on from it
  /// Another model's memory, whose questions are rehearsed if `start` has none of its own.
  Path borrowedMemory;
  Ranks ranks;
  std::function<void(double fraction)> onEncoding = [](double) {};
  std::function<void(const TrainingProgress&)> onStep = [](const TrainingProgress&) {};
  std::function<void(const std::string&)> onNote = [](const std::string&) {};
  /// Asked at every step. If it says so, a checkpoint is written, and no model.
  std::function<bool()> shouldStop = [] { return false; };
};

struct TrainingResult {
  int steps = 0;
  double loss = 0;
  int bestEpoch = 0;
  Measures validation;  // of that epoch
  double seconds = 0;
  bool stopped = false;
  Runtime runtime;  // at the end: a full GPU may have left the work to the CPU
};

/// Trains the weights that the options' tuning names. The model written to `target` is that of the latest
/// epoch whose validation score is within a standard error of the best; without validation data, of the
/// last. A GPU that runs out of memory gets smaller passes, and in the end leaves the work to the CPU.
TrainingResult train(const TrainingRun& run, const Path& target);

/// How the starting model does on the validation examples. Nothing is trained.
Measures validate(const TrainingRun& run);

/// Runs `lead` on the leading rank, which returns whether it went well. The other ranks take part in each run
/// that it starts with Ranks::ofThisProcess(); they are told the run, and only read files.
void onLeadingRank(int threads, const std::function<bool()>& lead);

struct TrainingEstimate {
  double seconds = 0;
  std::int64_t bytes = 0;  // of memory, at the peak
};

/// Measures a few steps on one batch's pictures, which takes some seconds. Its features go to `scratch`.
TrainingEstimate estimateTraining(const TrainingRun& run, const Path& scratch);

}  // namespace radask
