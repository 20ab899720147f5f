#pragma once

#include <map>
#include <string>

#include <ATen/core/Tensor.h>

namespace radask {

using TensorMap = std::map<std::string, at::Tensor>;

}  // namespace radask
