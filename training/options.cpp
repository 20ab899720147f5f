#include "training/options.h"

#include "inference/error.h"

namespace radask {

void TrainingOptions::check() const {
  requireRange("epochs", epochs, 1, 10000);
  requireRange("leastEpochSteps", leastEpochSteps, 1, 10000);
  requireRange("minutes", minutes, 0, 1e6);
  requireRange("batchSize", batchSize, 1, 65536);
  requireRange("passSize", passSize, 1, 65536);
  requireRange("learningRate", learningRate, 1e-9, 1);
  requireRange("encoderRateFactor", encoderRateFactor, 0, 1000);
  requireRange("warmUp", warmUp, 0, 0.9);
  requireRange("weightDecay", weightDecay, 0, 1);
  requireRange("labelSmoothing", labelSmoothing, 0, 0.9);
  requireRange("focus", focus, 0, 1000);
  requireRange("retention", retention, 0, 1000);
  requireRange("randomNegatives", randomNegatives, 0, 1024);
  requireRange("views", views, 1, 64);
}

}  // namespace radask
