#pragma once

#include "inference/files.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// Maps the file into memory: a tensor is read from disk when it is first used.
TensorMap readSafetensors(const Path& path);
void writeSafetensors(const Path& path, const TensorMap& tensors);

/// Stops counting a tensor that readSafetensors mapped among the process's memory, once it has been copied.
/// It stays valid: the system maps it again if it is read. Any other tensor is left alone.
void releasePages(const at::Tensor& tensor);

}  // namespace radask
