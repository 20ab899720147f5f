#pragma once

#include <functional>
#include <vector>

#include <ATen/core/Tensor.h>

/// One picture and one question are too little work for a GPU: its time goes into launching small kernels,
/// and each leaves most of it idle. On a CPU these functions just do the work.
namespace radask::gpu {

using Tensors = std::vector<at::Tensor>;
using Computation = std::function<Tensors(const Tensors&)>;

/// Records `computation` once for each shape of its inputs, and from then on launches it whole. It may
/// neither read results back nor copy from the host; its inputs are brought to `device` for it.
Computation replayed(c10::Device device, Computation computation);

/// Within a replayed computation the two run at the same time, so their inputs must outlive this call.
/// Elsewhere they run in turn.
void sideBySide(const std::function<void()>& first, const std::function<void()>& second);

}  // namespace radask::gpu
