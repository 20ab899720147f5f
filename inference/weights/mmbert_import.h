#pragma once

#include "inference/weights/model_folder.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// Whether these are the tensors of a checkpoint by MMBERT's authors.
bool isMmbertCheckpoint(const TensorMap& published);
/// Renames them, and tells what they are. What no tensor shows is taken from the authors' VQA-Med model.
ModelConfig convertMmbert(TensorMap& tensors);

}  // namespace radask
