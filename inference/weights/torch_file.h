#pragma once

#include "inference/files.h"
#include "inference/weights/tensor_map.h"

namespace radask {

struct TorchFile {
  TensorMap tensors;
  std::map<std::string, double> settings;  // the numbers in a Lightning checkpoint's config
};

/// Reads a state dict or Lightning checkpoint that torch.save wrote. Nothing in it is executed.
TorchFile readTorchFile(const Path& path);

}  // namespace radask
