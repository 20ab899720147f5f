#pragma once

#include <map>

#include "app/jobs/job.h"

namespace radask {

/// A training job's values by step. Steps that a resumed run repeats count once.
struct TrainingCurves {
  using Curve = std::map<int, double>;
  static constexpr auto validationPrefix = "validation_";  // of a measure's name in a step's record

  Curve loss;
  std::map<std::string, Curve> validation;  // by measure

  /// Passes over an entry that reports no step.
  void add(const JobLogEntry& entry);
};

}  // namespace radask
