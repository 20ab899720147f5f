#include "inference/models/image_encoder.h"

#include <cmath>

#include <ATen/ops/cat.h>

namespace radask {

ImageEncoder::ImageEncoder(const Scope& scope, const ImageEncoderConfig& config)
    : patchSize_(config.patchSize),
      patches_(scope / "patches", 3 * patchSize_ * patchSize_, config.stack.width,
               /*hasBias=*/config.kind != ImageEncoderKind::Clip),
      classToken_(scope.claim("class_token", {config.stack.width})),
      positions_(scope.claim("positions", {1 + config.gridSide() * config.gridSide(), config.stack.width})),
      layers_(stackOf<TransformerLayer>(
          scope, config.stack,
          config.kind == ImageEncoderKind::Clip ? Activation::QuickGelu : Activation::Gelu)),
      outputNorm_(scope / "output_norm", config.stack) {
  if (config.kind == ImageEncoderKind::Clip) inputNorm_.emplace(scope / "input_norm", config.stack);
}

at::Tensor ImageEncoder::operator()(const at::Tensor& pixels, const at::Tensor& kept) const {
  const auto patches =
      patches_(cutIntoPatches(pixels.to(classToken_.stored().device()), patchSize_).flatten(2));
  auto x = at::cat({classToken_().expand({pixels.size(0), 1, -1}), patches}, 1).add(positions_());
  if (kept.defined())
    x = at::cat({x.slice(1, 0, 1), x.take_along_dim(kept.to(x.device()).add(1).unsqueeze(2), 1)}, 1);
  if (inputNorm_) x = (*inputNorm_)(x);
  for (const auto& layer : layers_) x = layer.preNorm(x);
  return outputNorm_(x);
}

at::Tensor cutIntoPatches(const at::Tensor& pixels, std::int64_t side) {
  return pixels.unfold(2, side, side).unfold(3, side, side).permute({0, 2, 3, 1, 4, 5}).flatten(1, 2);
}

at::Tensor patchGrid(const at::Tensor& tokens) {
  const auto side = std::lround(std::sqrt(tokens.size(1) - 1));
  return tokens.slice(1, 1).mT().unflatten(2, {side, side});
}

at::Tensor withPatchGrid(const at::Tensor& tokens, const at::Tensor& grid) {
  return at::cat({tokens.slice(1, 0, 1), grid.flatten(2).mT()}, 1);
}

}  // namespace radask
