#include "training/pretraining/masked_modelling.h"

#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/ones.h>

#include "training/pretraining/masking.h"

namespace radask {

at::Tensor fusedWords(const Network& model, const at::Tensor& pictures, const Tokens& text) {
  if (const auto* mmbert = dynamic_cast<const Mmbert*>(&model)) {
    const auto& fusion = mmbert->experts.front();
    return fusion.transform(
        fusion.encode(mmbert->sequenceOf(pictures, text)).back().slice(1, 0, text.values.size(1)));
  }
  const auto& fusion = dynamic_cast<const M3ae&>(model).fusion;
  const Streams streams{fusion.text.enter(text, /*keepsAllTokens=*/true), fusion.image.enter({pictures})};
  return fusion.advanceTo(fusion.rounds, streams).text.tokens.values;
}

GuessedWords guessWords(const WordHead& head, const at::Tensor& words, const at::Tensor& labels) {
  const auto places = labels.flatten().ne(notMasked).nonzero().squeeze(1);
  const auto truth = labels.take(places);
  if (places.numel() == 0) return {words.sum(at::kFloat).mul(0), truth};
  const auto logits = head(words.flatten(0, 1).index_select(0, places.to(words.device())));
  const auto guesses = logits.argmax(1).cpu();
  return {at::cross_entropy_loss(logits, truth.to(logits.device())), guesses,
          guesses.eq(truth).mean(at::kDouble).item<double>()};
}

RestoredPatches restorePatches(const M3ae& model, const PatchDecoder& decoder, const at::Tensor& pixels,
                               const at::Tensor& kept, const Tokens& text, int round) {
  const auto& fusion = model.fusion;
  const Streams streams{fusion.text.enter(text),
                        fusion.image.enter({model.imageEncoder(pixels, kept)}, /*keepsAllTokens=*/true)};
  RestoredPatches restored{
      decoder(fusion.advanceTo(std::min(round, fusion.rounds), streams).image.tokens.values, kept)};

  const auto device = restored.prediction.device();
  const auto patches =
      cutIntoPatches(pixels.to(device), model.config.imageEncoder.patchSize).movedim(2, 4).flatten(2);
  restored.mean = patches.mean(2, /*keepdim=*/true);
  restored.deviation = patches.var(2, /*unbiased=*/true, /*keepdim=*/true).add(1e-6).sqrt();
  restored.target = patches.sub(restored.mean).div(restored.deviation);
  restored.isMasked = at::ones(patches.sizes().slice(0, 2), at::kBool).scatter_(1, kept, false).to(device);
  restored.loss =
      restored.prediction.sub(restored.target).square().mean(2).masked_select(restored.isMasked).mean();
  return restored;
}

}  // namespace radask
