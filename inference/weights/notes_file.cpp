#include "inference/weights/notes_file.h"

#include <ATen/ops/tensor.h>

#include "inference/json_file.h"
#include "inference/weights/safetensors.h"

namespace radask {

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
  const auto stored = readSafetensors(file);
  try {
    TensorMap features;
    for (const auto& [name, tensor] : stored) {
      if (tensor.scalar_type() == at::kChar) features[name] = tensor.mul(stored.at(name + ".scales"));
    }
    const auto* text = stored.at("notes").const_data_ptr<std::uint8_t>();
    use(Json::parse(text, text + stored.at("notes").numel()), features);
  } catch (const std::exception&) {
    throw Error("{} is damaged: it does not hold what its name says.", file.string());
  }
}

}  // namespace radask
