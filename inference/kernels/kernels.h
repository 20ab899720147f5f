#pragma once

#include <functional>

#include <ATen/core/Tensor.h>

namespace radask {

enum class Activation { None, Gelu, QuickGelu, Tanh };

/// CPU kernels that beat libtorch's, for work that needs no gradient. They compute in the type of their
/// inputs, fp32 or bf16, and add up in fp32.
namespace kernels {

/// Whether this build has them for `type`.
bool supports(at::ScalarType type);
/// Whether the processor multiplies in bf16. Without that, bf16 saves memory but is slower than fp32.
bool hasNativeBf16();
/// Whether the processor multiplies `type` in matrix registers (Intel's AMX), which only packForAmx uses.
bool hasAmx(at::ScalarType type);

/// activation(x Wᵀ + bias) + residual in one pass; the residual may be undefined.
using PackedLinear = std::function<at::Tensor(const at::Tensor& x, Activation, const at::Tensor& residual)>;

// These lay `weight` [out, in] out once, for inputs of its type. `bias` is in fp32.
PackedLinear pack(const at::Tensor& weight, const at::Tensor& bias);
PackedLinear packForAmx(const at::Tensor& weight, const at::Tensor& bias);
/// For products in 8 bits, with inputs of either type. Each output and each token has a scale of its own.
PackedLinear packInInt8(const at::Tensor& weight, const at::Tensor& bias);

/// As bmm.
at::Tensor multiply(const at::Tensor& left, const at::Tensor& right);

/// Attention over [B, tokens, D], a few queries of one head at a time. `mask` [B, keys] is added to the
/// scores, and may be undefined.
at::Tensor attend(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                  const at::Tensor& mask, std::int64_t heads);

/// Layer normalisation, with `gain` and `bias` in fp32.
at::Tensor normalise(const at::Tensor& x, const at::Tensor& gain, const at::Tensor& bias, double epsilon);

}  // namespace kernels
}  // namespace radask
