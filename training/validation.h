#pragma once

#include <map>
#include <string>
#include <vector>

#include "inference/engine/picture.h"

namespace radask {

/// By name, such as "accuracy" or "mlm_loss".
using Measures = std::map<std::string, double>;

struct SampleToken {
  std::string text;
  std::string guess;  // empty unless it was masked
};

/// A held-out pair as pre-training masked it, and what the model made of it.
struct MaskedSample {
  Picture original;
  Picture masked, restored;  // empty if no patch was masked
  std::vector<SampleToken> tokens;
};

/// How a model does on a set's validation examples.
struct Validation {
  double score = 0;  // decides which epoch is kept: the higher, the better
  Measures measures;
  std::vector<MaskedSample> samples;
};

}  // namespace radask
