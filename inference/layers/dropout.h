#pragma once

#include <cmath>
#include <limits>

#include <ATen/core/Tensor.h>

namespace radask {

/// Dropout, with the `rate` rounded to 256ths. It spends one random byte on each element, where libtorch's
/// spends eight and so takes a tenth of a CPU training step.
inline at::Tensor dropOut(const at::Tensor& x, double rate) {
  const auto threshold = std::lround(256 * rate);
  if (threshold == 0) return x;
  auto random = x.new_empty({x.numel() / 8 + 1}, at::kLong);
  random.random_(std::numeric_limits<std::int64_t>::min(), /*to=*/std::optional<std::int64_t>());
  const auto kept = random.view(at::kByte).slice(0, 0, x.numel()).view(x.sizes()).ge_(threshold);
  return x.mul(kept.to(x.scalar_type()).mul_(256 / static_cast<double>(256 - threshold)));
}

}  // namespace radask
