#pragma once

#include <c10/core/Device.h>
#include <c10/core/ScalarType.h>

#include "inference/engine/runtime.h"

namespace radask {

/// Where and in which type a model really runs.
struct Backend {
  c10::Device device = c10::kCPU;
  c10::ScalarType type = c10::kFloat;
  bool isInt8 = false;  // frozen layers multiply in 8 bits, and hand on `type`

  /// Settles each `Auto`, and sets the calling thread up to run models.
  static Backend choose(const Runtime& runtime);

  [[nodiscard]] bool hasOwnKernels() const;
  /// Whether those also beat libtorch's where neither factor can be laid out beforehand.
  [[nodiscard]] bool hasOwnAttention() const;
  [[nodiscard]] Runtime describe() const;
};

/// Whether a GPU had too little memory for a tensor, for a library's workspace, or to start at all.
bool isOutOfGpuMemory(const c10::Error& error);

/// For when the GPU is full. Of the precisions only fp32 is kept, since a CPU may be slow in the others.
Runtime onCpuInstead(const Runtime& runtime);

}  // namespace radask
