#include "inference/weights/model_weights.h"

#include "inference/error.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "inference/weights/torch_file.h"

namespace radask {
namespace {

template <typename Config>
TensorMap readEncoder(const EncoderWeights& weights, const Config& config) {
  auto tensors = readTensors(weights.file);
  try {
    return weights.published ? fromHuggingFace(tensors, config) : tensors;
  } catch (const Error& error) {
    throw Error("{} does not hold the expected encoder: {}.", weights.file.string(), error.what());
  }
}

/// Each expert starts as a copy of the one model that `part` holds, if it does not hold experts yet.
void copyToExperts(TensorMap& tensors, const std::string& part, int experts) {
  const auto first = tensors.lower_bound(part + "experts.");
  if (first != tensors.end() && first->first.starts_with(part + "experts.")) return;
  const auto one = takeWithPrefix(tensors, part);
  for (int expert = 0; expert < experts; ++expert)
    tensors.merge(translate(one, fmt::format("{}experts.{}.", part, expert), {{part, ""}}));
}

void fitPositions(TensorMap& tensors, int side) {
  const auto found = tensors.find("image_encoder.positions");
  if (found == tensors.end() || found->second.dim() != 2) return;
  const auto patches = found->second.size(0) - 1;
  const auto ownSide = std::lround(std::sqrt(patches));
  if (ownSide != side && ownSide * ownSide == patches) found->second = resizePositions(found->second, side);
}

}  // namespace

TensorMap readTensors(const Path& file) {
  return file.extension() == ".safetensors" ? readSafetensors(file) : readTorchFile(file).tensors;
}

TensorMap readWeights(const ModelFolder& folder) {
  auto tensors = readEncoder(folder.imageEncoder, folder.config.imageEncoder);
  tensors.merge(readEncoder(folder.textEncoder, folder.config.textEncoder));
  if (!folder.fusionWeights.empty()) tensors.merge(readSafetensors(folder.fusionWeights));
  if (!folder.adapters.empty()) tensors.merge(readSafetensors(folder.adapters));
  const auto& mmbert = folder.config.mmbert;
  if (!mmbert) fitPositions(tensors, folder.config.imageEncoder.gridSide());
  if (mmbert && !mmbert->categories.empty()) copyToExperts(tensors, "fusion.", mmbert->experts());
  if (mmbert && mmbert->separateResNets) {
    for (const auto* part : {"image_encoder.", "adapters.image_encoder."})
      copyToExperts(tensors, part, mmbert->experts());
  }
  return tensors;
}

std::unique_ptr<Network> buildModel(const ModelFolder& folder, Parameters& parameters) {
  try {
    return Network::build(folder.config, parameters);
  } catch (const Error& error) {
    throw Error("The model in {} is damaged: {}.", folder.path.string(), error.what());
  }
}

std::unique_ptr<Network> loadModel(const ModelFolder& folder, const Backend& backend) {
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
