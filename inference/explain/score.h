#pragma once

#include <functional>
#include <limits>

#include <ATen/core/Tensor.h>

namespace radask {

/// What a map explains: from logits [B, answers] to one number for each [B].
using Score = std::function<at::Tensor(const at::Tensor& logits)>;

/// The positive part of a map, with its peak at 1.
inline at::Tensor scaledToPeak(const at::Tensor& map) {
  const auto positive = map.to(at::kFloat).relu();
  return positive.div(positive.max().clamp_min(std::numeric_limits<float>::min())).cpu();
}

}  // namespace radask
