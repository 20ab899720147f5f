#include "inference/weights/notes_file.h"

#include <ATen/ops/tensor.h>

#include "inference/json_file.h"
#include "inference/weights/safetensors.h"

namespace radask {
namespace {

auto withStored(const Path& file, const auto& use) {
  const auto stored = readSafetensors(file);
  try {
    return use(stored);
  } catch (const std::exception&) {
    throw Error("{} is damaged: it does not hold what its name says.", file.string());
  }
}

at::Tensor featureIn(const TensorMap& stored, const std::string& name, std::int64_t stride = 1) {
  const auto rows = [&](const std::string& part) { return stored.at(part).slice(0, 0, {}, stride); };
  return rows(name).mul(rows(name + ".scales"));
}

}  // namespace

void writeNotesFile(const Path& file, const Json& notes, const TensorMap& features) {
  const auto text = notes.dump();
  TensorMap stored{{"notes", at::tensor(std::vector<std::uint8_t>(text.begin(), text.end()))}};
  for (const auto& [name, tensor] : features) {
    const auto exact = tensor.to(at::kFloat);
    const auto scales = exact.abs().amax(-1, /*keepdim=*/true).div(127).clamp_min(1e-4).to(at::kHalf);
    stored[name] = exact.div(scales).round().clamp(-127, 127).to(at::kChar);
    stored[name + ".scales"] = scales;
  }
  writeSafetensors(file, stored);
}

void readNotesFile(const Path& file, const std::function<void(const Json&, const TensorMap&)>& use) {
  withStored(file, [&](const TensorMap& stored) {
    TensorMap features;
    for (const auto& [name, tensor] : stored) {
      if (tensor.scalar_type() == at::kChar) features[name] = featureIn(stored, name);
    }
    const auto* text = stored.at("notes").const_data_ptr<std::uint8_t>();
    use(Json::parse(text, text + stored.at("notes").numel()), features);
  });
}

at::Tensor sampleOfNotesFile(const Path& file, const std::string& feature, std::int64_t count) {
  return withStored(file, [&](const TensorMap& stored) {
    return featureIn(stored, feature, (stored.at(feature).size(0) - 1) / count + 1);
  });
}

}  // namespace radask
