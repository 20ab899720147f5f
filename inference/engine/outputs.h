#pragma once

#include <filesystem>
#include <vector>

#include <ATen/core/Tensor.h>

#include "inference/error.h"

namespace radask {

inline std::vector<float> toVector(const at::Tensor& tensor) {
  const auto plain = tensor.cpu().contiguous();
  return {plain.const_data_ptr<float>(), plain.const_data_ptr<float>() + plain.numel()};
}

inline void requireFinite(const at::Tensor& output, const std::filesystem::path& model) {
  if (!output.isfinite().all().item<bool>()) {
    throw Error("The model in {} gave no valid numbers: its weights are damaged, or need --precision fp32.",
                model.string());
  }
}

}  // namespace radask
