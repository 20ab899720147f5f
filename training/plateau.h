#pragma once

#include <limits>

namespace radask {

/// Lowers the learning rate to a tenth whenever the loss has stalled for more than `patience` epochs, as
/// PyTorch's ReduceLROnPlateau does.
struct Plateau {
  double rateFactor = 1;
  double lowestLoss = std::numeric_limits<double>::infinity();
  int stalledEpochs = 0;

  void observe(double loss, int patience) {
    if (loss < lowestLoss * (1 - 1e-4)) {
      *this = {rateFactor, loss};
    } else if (++stalledEpochs > patience) {
      *this = {rateFactor / 10, lowestLoss};
    }
  }
};

}  // namespace radask
