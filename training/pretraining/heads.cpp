#include "training/pretraining/heads.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>

#include "inference/weights/published_names.h"

namespace radask {
namespace {

/// [1 + side², width]: zeros for the class token, then sines and cosines of each patch's column and row.
at::Tensor fixedPositions(std::int64_t side, std::int64_t width) {
  const auto frequencies = at::arange(width / 4, at::kDouble).div(width / 4).mul(-std::log(10000)).exp();
  const auto angles = at::arange(side, at::kDouble).outer(frequencies);
  const auto waves = at::cat({angles.sin(), angles.cos()}, 1);
  return at::constant_pad_nd(at::cat({waves.repeat({side, 1}), waves.repeat_interleave(side, 0)}, 1),
                             {0, 0, 1, 0});
}

StackConfig decoderStack(TensorMap tensors, const TrainingOptions& options) {
  if (tensors.contains("pretraining.patches.input.weight"))
    return measureStack(tensors, "pretraining.patches", 1e-5, 0);
  return {.layers = options.decoderLayers,
          .width = options.decoderHeads * publishedHeadWidth,
          .heads = options.decoderHeads,
          .innerWidth = 4 * options.decoderHeads * publishedHeadWidth};
}

}  // namespace

WordHead::WordHead(const Scope& scope, const ModelConfig& config)
    : output_(scope / "output", config.fusion.width, config.textEncoder.vocabulary) {
  if (!config.mmbert) hidden_.emplace(scope, config.fusion.width, 1e-12);
}

at::Tensor WordHead::operator()(const at::Tensor& x) const {
  const auto features = hidden_ ? hidden_->norm(hidden_->product(x, {.activation = Activation::Gelu})) : x;
  return output_(features).to(at::kFloat);
}

PatchDecoder::PatchDecoder(const Scope& scope, const ModelConfig& config, const StackConfig& stack)
    : input_(scope / "input", config.fusion.width, stack.width),
      maskToken_(scope.claim("mask_token", {stack.width})),
      positions_(fixedPositions(config.imageEncoder.gridSide(), stack.width)
                     .to(scope.backend().device, scope.backend().type)),
      layers_(stackOf<TransformerLayer>(scope, stack, Activation::QuickGelu)),
      norm_(scope / "norm", stack),
      output_(scope / "output", stack.width,
              3L * config.imageEncoder.patchSize * config.imageEncoder.patchSize) {}

at::Tensor PatchDecoder::operator()(const at::Tensor& tokens, const at::Tensor& kept) const {
  const auto seen = input_(tokens);
  const auto places = at::constant_pad_nd(kept.add(1), {1, 0}).to(seen.device()).unsqueeze(2).expand_as(seen);
  auto x =
      maskToken_().expand({seen.size(0), positions_.size(0), -1}).scatter(1, places, seen).add(positions_);
  for (const auto& layer : layers_) x = layer.preNorm(x);
  return output_(norm_(x.slice(1, 1))).to(at::kFloat);
}

PretrainingHeads::PretrainingHeads(Parameters& parameters, const ModelConfig& config,
                                   const TrainingOptions& options) {
  const auto scope = Scope(parameters) / "pretraining";
  if (options.mlm > 0) words.emplace(scope / "words", config);
  if (options.mim > 0 && !config.mmbert)
    patches.emplace(scope / "patches", config, decoderStack(parameters.tensors(), options));
}

}  // namespace radask
