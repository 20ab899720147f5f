#pragma once

#include <ATen/core/Tensor.h>

namespace radask {

/// x Wᵀ + bias with its gradients, in radask's CPU kernels. It lays the weights out at each call, which pays
/// only for many rows.
at::Tensor differentiableProduct(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);

}  // namespace radask
