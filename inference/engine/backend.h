#pragma once

#include <c10/core/Device.h>
#include <c10/core/ScalarType.h>

#include "inference/engine/runtime.h"

namespace radask {

/// Where and in which type a model really runs.
struct Backend {
  c10::Device device = c10::kCPU;
  c10::ScalarType type = c10::kFloat;

  /// Settles each `Auto`, and sets the calling thread up to run models.
  static Backend choose(const Runtime& runtime);

  [[nodiscard]] bool hasOwnKernels() const;
  [[nodiscard]] Runtime describe() const;
};

}  // namespace radask
