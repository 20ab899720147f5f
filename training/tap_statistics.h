#pragma once

#include "training/features.h"

namespace radask {

/// Gives a new MMBERT that averages its taps the mean and variance of their channels, from a sample of the
/// run's training pictures. Any other model stays as it is.
void fitTapStatistics(const Learner& learner, const PictureFeatures& pictures);

}  // namespace radask
