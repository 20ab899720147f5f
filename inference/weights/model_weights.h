#pragma once

#include "inference/models/m3ae.h"
#include "inference/weights/model_folder.h"

namespace radask {

/// All of a model's tensors, under our names.
TensorMap readWeights(const ModelFolder& folder);

/// Builds the model from `parameters`, naming the folder if they do not fit it.
M3ae buildModel(const ModelFolder& folder, Parameters& parameters);
M3ae loadModel(const ModelFolder& folder, const Backend& backend);

/// Writes a whole model folder from tensors under our names.
void writeModel(const Path& target, ModelFolder description, const TensorMap& tensors);

}  // namespace radask
