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

namespace radask {
namespace {

constexpr int picturesPerFile = 128;

}  // namespace

Features::Features(const M3ae& model, const Backend& backend, const Tokenizer& tokenizer,
                   const TrainingSet& set, int views, const Path& cache,
                   const std::function<void(double)>& progress)
    : model_(model), backend_(backend), pictures_(views) {
  for (int view = 0; view < views; ++view) {
    for (int first = 0; first < set.pictures; first += picturesPerFile) {
      progress((view + static_cast<double>(first) / set.pictures) / views);
      const auto file = cache / fmt::format("{}-{}.safetensors", view, first);
      if (!std::filesystem::exists(file)) {
        const int end = std::min(first + picturesPerFile, set.pictures);
        writeSafetensors(file, {{"tokens", encodePictures(set, view, first, end)}});
      }
      std::ranges::move(readSafetensors(file).at("tokens").unbind(), std::back_inserter(pictures_[view]));
    }
  }
  for (const auto* examples : {&set.training, &set.validation}) {
    for (const auto& example : *examples) {
      auto& tokens = questions_[example.question];
      if (tokens.defined()) continue;
      tokens = model.textEncoder(at::tensor(tokenizer(example.question).ids).unsqueeze(0)).values[0];
    }
  }
}

at::Tensor Features::encodePictures(const TrainingSet& set, int view, int first, int end) const {
  const auto& config = model_.config.imageEncoder;
  std::vector<at::Tensor> encoded;
  for (int index = first; index < end; ++index) {
    auto intensities =
        toIntensities(toSquare(set.loadPicture(index), config.imageSize, config.framing).picture);
    if (view > 0) intensities = augment(intensities, static_cast<std::uint64_t>(view) * set.pictures + index);
    encoded.push_back(model_.poolPatches(model_.imageEncoder(normalise(intensities, config))));
  }
  return at::cat(encoded);
}

Streams Features::batch(std::span<const Item> items) const {
  std::vector<at::Tensor> images, texts;
  std::vector<std::int64_t> lengths;
  for (const auto& [example, view] : items) {
    images.push_back(pictures_[view][example->picture]);
    texts.push_back(questions_.at(example->question));
    lengths.push_back(texts.back().size(0));
  }
  return {model_.fusion.text.enter(
              {at::pad_sequence(texts, /*batch_first=*/true), paddingMask(lengths, backend_)}),
          model_.fusion.image.enter({at::stack(images).to(backend_.device)})};
}

std::int64_t Features::tokenCount(const Example& example) const {
  return questions_.at(example.question).size(0);
}

}  // namespace radask
