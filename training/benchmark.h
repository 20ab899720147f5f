#pragma once

#include <map>
#include <string>

#include "inference/engine/runtime.h"
#include "inference/models/config.h"

namespace radask {

enum class BenchmarkCase {
  Answer,    // from pixels and token ids, with nothing cached
  FollowUp,  // a further question on an encoded image
  Explain,   // Answer, with Grad-CAM at the image tokens that enter the last round
  TrainStep  // all weights, on a batch of eight
};

inline const std::map<std::string, BenchmarkCase> benchmarkCases{{"answer", BenchmarkCase::Answer},
                                                                 {"follow_up", BenchmarkCase::FollowUp},
                                                                 {"explain", BenchmarkCase::Explain},
                                                                 {"train_step", BenchmarkCase::TrainStep}};

/// The size of the M3AE paper's model.
ModelConfig baseSize();
ModelConfig compactSize();

/// Repeats the case for `seconds` on random weights, and returns its median time in milliseconds.
double timeCase(const ModelConfig& size, BenchmarkCase which, const Runtime& runtime, double seconds);
/// The best rate of one large matrix product, in operations a second.
double peakRate(const Runtime& runtime);

}  // namespace radask
