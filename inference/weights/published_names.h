#pragma once

#include "inference/models/config.h"
#include "inference/weights/tensor_map.h"

// Translates publishers' tensors to our names and shapes. Tensors that no layer of ours uses are dropped.

namespace radask {

TensorMap fromHuggingFace(const TensorMap& tensors, const ImageEncoderConfig& config);
TensorMap fromHuggingFace(const TensorMap& tensors, const TextEncoderConfig& config);
/// The encoders, fusion, answer head and match head of a checkpoint by M3AE's authors.
TensorMap fromM3aeCheckpoint(const TensorMap& tensors);

/// Removes and returns the tensors whose names start with `prefix`.
TensorMap takeWithPrefix(TensorMap& tensors, std::string_view prefix);
/// Throws, naming the tensor, unless it exists and has this many dimensions.
at::Tensor& requireTensor(TensorMap& tensors, const std::string& name, int dimensions);
/// Fits a position table [1 + side², D] to another grid.
at::Tensor resizePositions(const at::Tensor& positions, int side);

}  // namespace radask
