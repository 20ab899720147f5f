#pragma once

#include <ATen/core/Tensor.h>

#include "inference/files.h"

namespace radask {

/// A sample of what a model learned from, as its image encoder saw it. It holds no pixels.
struct Memory {
  at::Tensor pictures;  // [pictures, 1 + patches, D]: the tokens that the fusion reads
  std::vector<std::string> questions;
  at::Tensor pairs;  // [pairs, 2]: a picture, and a question that was asked about it

  static Memory read(const Path& file);
  /// At most `count` of a file's pictures, evenly spaced.
  static at::Tensor readSample(const Path& file, std::int64_t count);
  void write(const Path& file) const;
  [[nodiscard]] Memory joinedWith(const Memory& other) const;
};

}  // namespace radask
