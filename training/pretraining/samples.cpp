#include "training/pretraining/samples.h"

#include <ATen/ops/tensor.h>

namespace radask {

Picture pictureOf(const at::Tensor& pixels, const ImageEncoderConfig& config) {
  const auto intensities = pixels.cpu()
                               .permute({1, 2, 0})
                               .mul(at::tensor(at::ArrayRef(config.deviation)))
                               .add(at::tensor(at::ArrayRef(config.mean)));
  const auto bytes = intensities.mul(255).round().clamp(0, 255).to(at::kByte).contiguous();
  const auto* first = bytes.const_data_ptr<std::uint8_t>();
  return {config.imageSize, config.imageSize, 3, {first, first + bytes.numel()}};
}

void addPatches(MaskedSample& sample, const RestoredPatches& restored, std::int64_t row,
                const ImageEncoderConfig& config) {
  const auto inLevels = [&](const at::Tensor& standardised) {
    return standardised[row].mul(restored.deviation[row]).add(restored.mean[row]);
  };
  const auto filledWith = [&](const at::Tensor& filling) {
    const auto patches = filling.where(restored.isMasked[row].unsqueeze(1), inLevels(restored.target));
    const auto grid =
        patches.view({config.gridSide(), config.gridSide(), config.patchSize, config.patchSize, 3});
    return pictureOf(grid.permute({4, 0, 2, 1, 3}).reshape({3, config.imageSize, config.imageSize}), config);
  };
  sample.masked = filledWith(restored.target.new_zeros({}));
  sample.restored = filledWith(inLevels(restored.prediction));
}

std::vector<SampleToken> spellOut(const MaskedText& text, std::size_t first,
                                  std::span<const std::int64_t>& guesses, const Tokenizer& tokenizer) {
  std::vector<SampleToken> tokens;
  for (auto place = first; place + 1 < text.ids.size(); ++place) {
    if (text.labels[place] == notMasked) {
      tokens.push_back({tokenizer.spell(text.ids[place])});
    } else {
      tokens.push_back({tokenizer.spell(text.labels[place]), tokenizer.spell(guesses.front())});
      guesses = guesses.subspan(1);
    }
  }
  return tokens;
}

}  // namespace radask
