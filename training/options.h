#pragma once

namespace radask {

enum class TaskKind { Answering, Retrieval, Pretraining, Classifying };

/// Which weights learn. Each takes in those before it.
enum class Tuning {
  Head,
  Fusion,
  Adapters,  // low-rank additions to the image encoder's top layers
  Everything
};

/// How far the papers' views stray from a picture: a random crop, a turn, and jitter of brightness, contrast
/// and saturation. Left as it is, views are radask's own mild ones.
struct Distortion {
  double leastArea = 1, mostArea = 1;
  double leastAspect = 1, mostAspect = 1;
  double degrees = 0;
  double jitter = 0;
  bool operator==(const Distortion&) const = default;
};

struct TrainingOptions {
  TaskKind task = TaskKind::Answering;
  Tuning tuning = Tuning::Fusion;
  int epochs = 10;
  int steps = 0;            // above 0: the schedule's length, in place of the epochs
  int leastEpochSteps = 1;  // a set too small for this many steps is repeated within the epoch
  double minutes = 0;       // above 0: the schedule is shortened to end in this time
  int batchSize = 32;       // of all ranks together
  int passSize = 32;        // a larger batch is computed in passes, whose gradients add up
  double learningRate = 1e-4;
  double encoderRateFactor = 1;  // for the encoders and their adapters
  double headRateFactor = 1;
  double warmUp = 0.1;  // the share of the schedule in which the rate rises
  int patience = 0;   // above 0: the rate stays level instead, and falls when the loss stalls for more epochs
  int stopAfter = 0;  // above 0: ends after so many epochs without a gain on validation
  bool keepsBest = false;  // the best epoch, however small its lead
  double weightDecay = 0.01;
  double beta2 = 0.98;
  double clipNorm = 1;           // of the gradient; 0: none
  bool freshAnswers = false;     // the starting model's answers and their head are dropped
  bool freshExperience = false;  // so are its experience and memory, for a run on all of its data again
  bool balanced = false;  // a smaller data set is repeated within the epoch, to about the largest one's size
  double reworded = 0;    // the share of questions that the fusion meets in other words
  double labelFraction = 1;  // of the training pictures
  double labelSmoothing = 0;
  double focus = 0.5;  // the weight of attending to an example's boxes
  double retention =
      1;          // the weight of answering other questions as the starting model does; 0: free to forget
  int views = 1;  // of each picture: the first as it is, the others moved and regraded a little
  int randomNegatives = 0;  // above 0: retrieval by the paper's protocol, with this many for each picture
  Distortion distortion;
  double mlm = 1, mim = 1, itm = 1;  // the weights of pre-training's objectives; MMBERT has only the first
  double maskedWords = 0.15;
  double maskedPatches = 0.75;
  int mimRound = 3;  // the patch decoder reads the image after so many fusion rounds
  int decoderLayers = 4;
  int decoderHeads = 6;
  int seed = 1;
  bool storeHalfPrecision = false;

  /// Throws, naming the field and its range.
  void check() const;
};

}  // namespace radask
