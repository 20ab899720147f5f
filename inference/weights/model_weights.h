#pragma once

#include "inference/models/network.h"
#include "inference/weights/model_folder.h"

namespace radask {

/// A safetensors file or one from torch.save, by its suffix.
TensorMap readTensors(const Path& file);
/// All of a model's tensors, under our names, and fitted to its picture size and its experts.
TensorMap readWeights(const ModelFolder& folder);

/// Builds the model from `parameters`, naming the folder if they do not fit it.
std::unique_ptr<Network> buildModel(const ModelFolder& folder, Parameters& parameters);
std::unique_ptr<Network> loadModel(const ModelFolder& folder, const Backend& backend);

/// Writes a whole model folder from tensors under our names.
void writeModel(const Path& target, ModelFolder description, const TensorMap& tensors);

}  // namespace radask
