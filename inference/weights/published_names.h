#pragma once

#include "inference/models/config.h"
#include "inference/weights/renaming.h"

// Translates publishers' tensors to our names and shapes. Tensors that no layer of ours uses are dropped.

namespace radask {

TensorMap fromHuggingFace(const TensorMap& tensors, const ImageEncoderConfig& config);
TensorMap fromHuggingFace(const TensorMap& tensors, const TextEncoderConfig& config);
/// The encoders, fusion, answer head and match head of a checkpoint by M3AE's authors.
TensorMap fromM3aeCheckpoint(const TensorMap& tensors);
/// Such a checkpoint's heads for masked words and patches.
TensorMap pretrainingHeadsOf(const TensorMap& tensors);

/// In both papers' models.
inline constexpr int publishedHeadWidth = 64;
/// The sizes of the layers under `name`, from tensors under our names.
StackConfig measureStack(TensorMap& tensors, const std::string& name, double normEpsilon, double dropout);
/// Fits a position table [1 + side², D] to another grid.
at::Tensor resizePositions(const at::Tensor& positions, int side);

}  // namespace radask
