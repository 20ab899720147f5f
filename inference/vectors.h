#pragma once

#include <ATen/core/Tensor.h>

namespace radask {

/// The rows at length 1 in full precision, so that their products are cosines.
inline at::Tensor unitRows(const at::Tensor& rows) {
  const auto exact = rows.to(at::kFloat);
  return exact.div(exact.norm(2, -1, /*keepdim=*/true).clamp_min(1e-12));
}

}  // namespace radask
