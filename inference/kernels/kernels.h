#pragma once

#include <functional>

#include <ATen/core/Tensor.h>

namespace radask {

enum class Activation { None, Gelu, QuickGelu, Tanh };

/// CPU kernels that beat libtorch's, for work that needs no gradient.
namespace kernels {

/// Whether this build and processor run them natively in `type`.
bool supports(at::ScalarType type);

/// activation(x Wᵀ + bias) + residual in one pass; the residual may be undefined.
using PackedLinear = std::function<at::Tensor(const at::Tensor& x, Activation, const at::Tensor& residual)>;

/// Lays `weight` [out, in] out once for the processor's matrix instructions. `bias` may be undefined.
PackedLinear pack(const at::Tensor& weight, const at::Tensor& bias, at::ScalarType type);

/// Unmasked attention over [B, tokens, D], in blocks that stay in the cache.
at::Tensor attend(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                  std::int64_t heads);

}  // namespace kernels
}  // namespace radask
