#pragma once

namespace radask {

enum class TaskKind { Answering, Retrieval };

/// Which weights learn. Each takes in those before it.
enum class Tuning {
  Head,
  Fusion,
  Adapters,  // low-rank additions to the image encoder's top layers
  Everything
};

struct TrainingOptions {
  TaskKind task = TaskKind::Answering;
  Tuning tuning = Tuning::Fusion;
  int epochs = 10;
  int leastEpochSteps = 1;  // a set too small for this many steps is repeated within the epoch
  double minutes = 0;       // above 0: the schedule is shortened to end in this time
  int batchSize = 32;       // of all ranks together
  int passSize = 32;        // a larger batch is computed in passes, whose gradients add up
  double learningRate = 1e-4;
  double encoderRateFactor = 1;  // for the encoders and their adapters
  double warmUp = 0.1;           // the share of the schedule in which the rate rises
  double weightDecay = 0.01;
  double labelSmoothing = 0;
  double focus = 0.5;  // the weight of attending to an example's boxes
  double retention =
      1;          // the weight of answering other questions as the starting model does; 0: free to forget
  int views = 1;  // of each picture: the first as it is, the others moved and regraded a little
  int randomNegatives = 0;  // above 0: retrieval by the paper's protocol, with this many for each picture
  int seed = 1;
  bool storeHalfPrecision = false;

  /// Throws, naming the field and its range.
  void check() const;
};

}  // namespace radask
