#pragma once

#include <vector>

#include "app/evaluation/tally.h"

namespace radask {

struct Forecast {
  double confidence = 0;
  bool right = false;
};

/// How well confidence foretells being right.
struct Reliability {
  double calibrationError = 0;  // expected, over ten bins of equal count
  Tally mostConfidentHalf;
};

Reliability reliabilityOf(std::vector<Forecast> forecasts);

}  // namespace radask
