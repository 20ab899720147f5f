#pragma once

#include <span>

#include <ATen/core/Tensor.h>

#include "inference/files.h"
#include "training/validation.h"

namespace radask {

/// One of a set's training examples, with one view of its picture.
struct Draw {
  int example = 0;
  int view = 0;
};

/// What a run learns. It may draw random numbers from libtorch alone, which is seeded for each pass.
class Task {
 public:
  virtual ~Task() = default;

  /// Examples of similar length share a batch, so that little padding is computed.
  [[nodiscard]] virtual std::int64_t length(int example) = 0;
  /// The mean loss of one pass.
  [[nodiscard]] virtual at::Tensor loss(std::span<const Draw> draws) = 0;
  [[nodiscard]] virtual Validation validate() = 0;
  /// Adds to the finished model's folder what the task keeps besides weights.
  virtual void write(const Path& /*folder*/) {}
};

}  // namespace radask
