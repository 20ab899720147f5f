#pragma once

namespace radask {

struct TrainingOptions {
  int epochs = 10;
  double minutes = 0;  // above 0: the schedule is shortened to end in this time
  int batchSize = 32;
  double learningRate = 1e-4;
  double warmUp = 0.1;  // the share of the schedule in which the rate rises
  double weightDecay = 0.01;
  double labelSmoothing = 0;
  int views = 1;  // of each picture: the first as it is, the others moved and regraded a little
  int seed = 1;
  bool storeHalfPrecision = false;

  /// Throws, naming the field and its range.
  void check() const;
};

}  // namespace radask
