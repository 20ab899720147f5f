#include "inference/retrieval/search_heads.h"

#include <algorithm>

#include <ATen/ops/cat.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/tensor.h>

#include "inference/layers/dropout.h"
#include "inference/retrieval/recall.h"
#include "inference/vectors.h"

namespace radask {
namespace {

constexpr std::int64_t hiddenWidth = 512;
constexpr double sharedDropout = 0.3;
constexpr double traitsDropout = 0.1;

Scope scopeOf(Parameters& parameters) { return Scope(parameters).inFullPrecision() / "search"; }

std::int64_t summaryWidth(const ModelConfig& config) { return 3L * config.imageEncoder.stack.width; }

}  // namespace

at::Tensor summarisePictures(const at::Tensor& tokens) {
  const auto exact = tokens.to(at::kFloat);
  const auto patches = exact.slice(1, 1);
  const auto mean = patches.mean(1);
  const auto spread = patches.square().mean(1).sub(mean.square()).clamp_min(1e-6).sqrt();
  return at::cat({exact.select(1, 0), mean, spread}, -1);
}

TextSummary summariseTexts(const at::Tensor& tokens, std::span<const TokenIds> ids) {
  TokenIds words;
  std::vector<float> isToken, isFirstUse;
  for (const auto& text : ids) {
    for (std::int64_t place = 0; place < tokens.size(1); ++place) {
      const bool inText = place < std::ssize(text);
      words.push_back(inText ? text[place] : 0);
      isToken.push_back(static_cast<float>(inText));
      isFirstUse.push_back(
          static_cast<float>(inText && std::ranges::find(text, text[place]) - text.begin() == place));
    }
  }
  const auto byText = [&](const auto& values) {
    return at::tensor(values).view({tokens.size(0), -1}).to(tokens.device());
  };
  return {unitRows(byText(isToken).unsqueeze(1).bmm(tokens.to(at::kFloat)).squeeze(1)), byText(words),
          unitRows(byText(isFirstUse))};
}

SearchHeads::SearchHeads(Parameters& parameters, const ModelConfig& config)
    : centre_(scopeOf(parameters).claim("standard.centre", {summaryWidth(config)}, Initial::Zeros)),
      spread_(scopeOf(parameters).claim("standard.spread", {summaryWidth(config)}, Initial::Ones)),
      captions_(
          scopeOf(parameters).claim("standard.captions", {sampledCaptions, sharedWidth}, Initial::Zeros)),
      words_(
          scopeOf(parameters).claim("words", {config.textEncoder.vocabulary, sharedWidth}, Initial::Zeros)),
      picture_(scopeOf(parameters) / "picture", summaryWidth(config), sharedWidth),
      text_(scopeOf(parameters) / "text", config.textEncoder.stack.width, sharedWidth),
      traitsHidden_(scopeOf(parameters) / "traits.hidden", summaryWidth(config), hiddenWidth),
      traitsOutput_(scopeOf(parameters) / "traits.output", hiddenWidth, traitCount),
      rank_(scopeOf(parameters) / "rank", 2L * config.fusion.width, 1) {}

TextEncoderConfig SearchHeads::forCaptions(TextEncoderConfig config) {
  constexpr int captionTokens = 96;
  config.maxTokens = std::min(captionTokens, config.positions);
  return config;
}

at::Tensor SearchHeads::standardise(const at::Tensor& summary, double dropout) const {
  return dropOut(summary.sub(centre_()).div(spread_()), picture_.isLearning() ? dropout : 0);
}

at::Tensor SearchHeads::shared(const at::Tensor& pictureSummary) const {
  return unitRows(picture_(standardise(pictureSummary, sharedDropout)));
}

at::Tensor SearchHeads::shared(const TextSummary& summary) const {
  const double dropout = text_.isLearning() ? sharedDropout : 0;
  const auto rows = at::embedding(words_.stored(), summary.words).to(at::kFloat);  // [B, T, sharedWidth]
  const auto ofWords = dropOut(summary.weights, dropout).unsqueeze(1).bmm(rows).squeeze(1);
  return unitRows(text_(dropOut(summary.meaning, dropout)).add(ofWords));
}

at::Tensor SearchHeads::popularity(const at::Tensor& shared) const {
  return shared.mm(captions_().t()).div(cosinePerLogit).exp().mean(1).log().mul(cosinePerLogit);
}

at::Tensor SearchHeads::traits(const at::Tensor& pictureSummary) const {
  return traitsOutput_(traitsHidden_(standardise(pictureSummary, traitsDropout),
                                     {.activation = Activation::Gelu, .dropout = traitsDropout}));
}

}  // namespace radask
