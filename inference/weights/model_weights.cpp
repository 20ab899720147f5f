#include "inference/weights/model_weights.h"

#include "inference/error.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "inference/weights/torch_file.h"

namespace radask {
namespace {

template <typename Config>
TensorMap readEncoder(const EncoderWeights& weights, const Config& config) {
  auto tensors = weights.file.extension() == ".bin" ? readTorchFile(weights.file).tensors
                                                    : readSafetensors(weights.file);
  try {
    return weights.published ? fromHuggingFace(tensors, config) : tensors;
  } catch (const Error& error) {
    throw Error("{} does not hold the expected encoder: {}.", weights.file.string(), error.what());
  }
}

}  // namespace

TensorMap readWeights(const ModelFolder& folder) {
  auto tensors = readEncoder(folder.imageEncoder, folder.config.imageEncoder);
  tensors.merge(readEncoder(folder.textEncoder, folder.config.textEncoder));
  if (!folder.fusionWeights.empty()) tensors.merge(readSafetensors(folder.fusionWeights));
  if (!folder.adapters.empty()) tensors.merge(readSafetensors(folder.adapters));
  return tensors;
}

M3ae buildModel(const ModelFolder& folder, Parameters& parameters) {
  try {
    return {folder.config, parameters};
  } catch (const Error& error) {
    throw Error("The model in {} is damaged: {}.", folder.path.string(), error.what());
  }
}

M3ae loadModel(const ModelFolder& folder, const Backend& backend) {
  Parameters parameters(readWeights(folder), backend);
  return buildModel(folder, parameters);
}

void writeModel(const Path& target, ModelFolder description, const TensorMap& tensors) {
  auto rest = tensors;
  const auto writeEncoder = [&](const std::string& name) {
    const EncoderWeights weights{target / (name + ".safetensors")};
    writeSafetensors(weights.file, takeWithPrefix(rest, name + '.'));
    return weights;
  };
  description.imageEncoder = writeEncoder("image_encoder");
  description.textEncoder = writeEncoder("text_encoder");
  writeSafetensors(description.writeTo(target), rest);
}

}  // namespace radask
