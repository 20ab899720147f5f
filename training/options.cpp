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
  requireRange("steps", steps, 0, 1e8);
  requireRange("headRateFactor", headRateFactor, 0, 1000);
  requireRange("patience", patience, 0, 10000);
  requireRange("stopAfter", stopAfter, 0, 10000);
  requireRange("beta2", beta2, 0.5, 0.99999);
  requireRange("clipNorm", clipNorm, 0, 1e6);
  requireRange("reworded", reworded, 0, 1);
  requireRange("labelFraction", labelFraction, 1e-6, 1);
  requireRange("distortion.leastArea", distortion.leastArea, 0.01, distortion.mostArea);
  requireRange("distortion.leastAspect", distortion.leastAspect, 0.1, distortion.mostAspect);
  requireRange("distortion.degrees", distortion.degrees, 0, 180);
  requireRange("distortion.jitter", distortion.jitter, 0, 1);
  requireRange("mlm", mlm, 0, 1000);
  requireRange("mim", mim, 0, 1000);
  requireRange("itm", itm, 0, 1000);
  requireRange("maskedWords", maskedWords, 0.01, 1);
  requireRange("maskedPatches", maskedPatches, 0.01, 0.99);
  requireRange("mimRound", mimRound, 0, 128);
  requireRange("decoderLayers", decoderLayers, 1, 32);
  requireRange("decoderHeads", decoderHeads, 1, 32);
  requireRange("views", views, 1, 64);
}

}  // namespace radask
