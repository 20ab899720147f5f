#pragma once

#include <map>

#include "app/jobs/job.h"

namespace radask {

/// A training job's values by step. Steps that a resumed run repeats count once.
struct TrainingCurves {
  std::map<int, double> loss;
  std::map<int, double> validationAccuracy;

  /// Passes over an entry that reports no step.
  void add(const JobLogEntry& entry);
};

}  // namespace radask
