#include "training/features.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/pad_sequence.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <fmt/format.h>

#include "inference/engine/pixels.h"
#include "inference/engine/resize.h"
#include "inference/weights/safetensors.h"
#include "training/augmentation.h"
#include "training/tap_statistics.h"

namespace radask {

std::vector<at::Tensor> cachedForEachPicture(const TrainingRun& run, const std::string& stem,
                                             const std::function<at::Tensor(int)>& compute,
                                             std::optional<int> needed) {
  constexpr int picturesPerFile = 128;
  const int pictures = run.set.pictures;
  std::vector<at::Tensor> all;
  for (int first = 0; first < needed.value_or(pictures); first += picturesPerFile) {
    const auto file = run.featureCache / fmt::format("{}-{}.safetensors", stem, first);
    if (!std::filesystem::exists(file)) {
      std::vector<at::Tensor> computed;
      for (int picture = first; picture < std::min(first + picturesPerFile, pictures); ++picture) {
        computed.push_back(compute(picture));
      }
      writeSafetensors(file, {{"tokens", at::stack(computed)}});
    }
    std::ranges::move(readSafetensors(file).at("tokens").unbind(), std::back_inserter(all));
  }
  return all;
}

PictureFeatures::PictureFeatures(const Learner& learner) : learner_(learner) {
  const auto& run = learner.run;
  const bool keepsFeatures = !learner.learns(Tuning::Adapters) && run.start.config.hasSmallFeatures();
  if (!keepsFeatures || learner.pretrainingHeads) {
    squares_ = cachedForEachPicture(run, "squares", [&](int picture) {
      run.onEncoding(static_cast<double>(picture) / run.set.pictures);
      return squareOf(picture);
    });
  }
  int forTraining = 0;  // validation pictures come after these, and need no further views
  for (const auto& example : run.set.training) forTraining = std::max(forTraining, example.picture + 1);
  for (int variant = 0; keepsFeatures && variant < run.options.views; ++variant) {
    features_.push_back(cachedForEachPicture(
        run, std::to_string(variant),
        [&](int picture) {
          run.onEncoding((variant + static_cast<double>(picture) / run.set.pictures) / run.options.views);
          return learner.model->features(pixelsOf(squareOf(picture), {picture, variant}))[0];
        },
        variant == 0 ? run.set.pictures : forTraining));
  }
  fitTapStatistics(learner, *this);
}

at::Tensor PictureFeatures::squareOf(int picture) const {
  const auto& config = learner_.model->config.imageEncoder;
  const auto square = toSquare(learner_.run.set.loadPicture(picture), config.imageSize, config.framing);
  return toTensor(square.picture).expand({3, -1, -1});
}

at::Tensor PictureFeatures::pixelsOf(const at::Tensor& square, View view) const {
  const Augmentation augmented(learner_.run, view.picture, view.variant);
  return normalise(augmented(toIntensities(square)), learner_.model->config.imageEncoder);
}

at::Tensor PictureFeatures::pixels(std::span<const View> views) const {
  std::vector<at::Tensor> parts;
  for (const auto& view : views) parts.push_back(pixelsOf(squares_.at(view.picture), view));
  return at::cat(parts);
}

at::Tensor PictureFeatures::features(std::span<const View> views) const {
  if (features_.empty()) return learner_.model->features(pixels(views));
  std::vector<at::Tensor> parts;
  for (const auto& [picture, variant] : views) parts.push_back(features_[variant][picture]);
  return at::stack(parts).to(learner_.parameters.backend().device);
}

at::Tensor PictureFeatures::operator()(std::span<const View> views, const at::Tensor& routes) const {
  const auto& model = *learner_.model;
  return features_.empty() ? model.pictureTokens(pixels(views), routes)
                           : model.tokensFromFeatures(features(views), routes);
}

TextFeatures::Entry& TextFeatures::entry(const std::string& text) {
  auto& found = entries_[text];
  if (!found.ids.defined()) found.ids = at::tensor((*learner_.tokenizer)(text).ids);
  return found;
}

Tokens TextFeatures::operator()(std::span<const std::string> texts) {
  const auto& encoder = learner_.model->textEncoder;
  const bool isFrozen = !learner_.learns(Tuning::Everything);
  std::vector<at::Tensor> parts;
  std::vector<std::int64_t> lengths;
  for (const auto& text : texts) {
    auto& [ids, tokens] = entry(text);
    // One by one, since a batch rounds differently and a resumed run meets them in other batches.
    if (isFrozen && !tokens.defined()) tokens = encoder(ids.unsqueeze(0)).values[0];
    parts.push_back(isFrozen ? tokens : ids);
    lengths.push_back(ids.size(0));
  }
  const auto padded = at::pad_sequence(parts, /*batch_first=*/true);
  const auto mask = paddingMask(lengths, learner_.parameters.backend());
  return isFrozen ? Tokens{padded, mask} : encoder(padded, mask);
}

}  // namespace radask
