#include "inference/weights/memory.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>

#include "inference/json_file.h"
#include "inference/weights/safetensors.h"

namespace radask {

Memory Memory::read(const Path& file) {
  const auto stored = readSafetensors(file);
  try {
    const auto& text = stored.at("questions");
    const auto* bytes = text.const_data_ptr<std::uint8_t>();
    return {stored.at("pictures").mul(stored.at("scales")), Json::parse(bytes, bytes + text.numel()),
            stored.at("pairs")};
  } catch (const std::exception&) {
    throw Error("{} is damaged: it does not hold a model's memory.", file.string());
  }
}

void Memory::write(const Path& file) const {
  const auto exact = pictures.to(at::kFloat);
  const auto scales = exact.abs().amax(1, /*keepdim=*/true).div(127).clamp_min(1e-4).to(at::kHalf);
  const auto text = Json(questions).dump();
  writeSafetensors(file, {{"pictures", exact.div(scales).round().clamp(-127, 127).to(at::kChar)},
                          {"scales", scales},
                          {"questions", at::tensor(std::vector<std::uint8_t>(text.begin(), text.end()))},
                          {"pairs", pairs}});
}

Memory Memory::joinedWith(const Memory& other) const {
  Memory both{at::cat({pictures, other.pictures.cpu().to(pictures.scalar_type())}), questions,
              at::cat({pairs, other.pairs.add(at::tensor({pictures.size(0), std::ssize(questions)}))})};
  both.questions.insert(both.questions.end(), other.questions.begin(), other.questions.end());
  return both;
}

}  // namespace radask
