// For builds without CUDA's headers, in which each kernel is launched by itself.

#include "inference/kernels/gpu.h"

namespace radask::gpu {

Computation replayed(c10::Device /*device*/, Computation computation) { return computation; }

void sideBySide(const std::function<void()>& first, const std::function<void()>& second) {
  first();
  second();
}

}  // namespace radask::gpu
