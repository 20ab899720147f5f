#pragma once

#include "inference/files.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// Maps the file into memory: a tensor is read from disk when it is first used.
TensorMap readSafetensors(const Path& path);
void writeSafetensors(const Path& path, const TensorMap& tensors);

}  // namespace radask
