#pragma once

#include <string_view>
#include <vector>

#include "inference/weights/tensor_map.h"

namespace radask {

using Renames = std::vector<std::pair<std::string_view, std::string_view>>;

/// Replaces the first occurrence of each, in order.
std::string replaceEach(std::string name, const Renames& renames);
/// Keeps the tensors whose names start as one of `starts` does, and renames that start and then their
/// `parts`.
TensorMap translate(const TensorMap& tensors, const std::string& prefix, const Renames& starts,
                    const Renames& parts = {});

/// Removes and returns the tensors whose names start with `prefix`.
TensorMap takeWithPrefix(TensorMap& tensors, std::string_view prefix);
/// Throws, naming the tensor, unless it exists and has this many dimensions.
at::Tensor& requireTensor(TensorMap& tensors, const std::string& name, int dimensions);
/// Of a matrix that must exist.
int rowsOf(TensorMap& tensors, const std::string& name);

}  // namespace radask
