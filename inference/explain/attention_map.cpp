#include "inference/explain/attention_map.h"

#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/upsample_bicubic2d.h>
#include <c10/core/GradMode.h>

namespace radask {
namespace {

/// The mean of rows that have a value for each image token, as [1, 1, side, side] on the image encoder's
/// grid.
at::Tensor onGrid(const Looks& rows, const M3ae& model) {
  Looks flat;
  for (const auto& some : rows) flat.push_back(some.detach().flatten(0, -2).to(at::kFloat));
  const int side = model.config.imageEncoder.gridSide();
  const auto grid = patchGrid(at::cat(flat).mean(0).view({1, -1, 1}));
  return at::upsample_bicubic2d(grid, {side, side}, /*align_corners=*/false).relu();
}

struct Pass {
  at::Tensor tokens;  // that the fusion reads
  Looks looks;
};

/// Leaves the score's gradient in each of the tensors.
Pass differentiate(const M3ae& model, const EncodedImage& image, const Tokens& text, const Score& score) {
  const c10::AutoGradMode recording(true);
  Pass pass{model.poolPatches(image.tokens).detach().requires_grad_()};
  const auto explained = score(model.answerLogits(pass.tokens, text, &pass.looks)).sum();
  auto inputs = pass.looks;
  inputs.push_back(pass.tokens);
  explained.backward({}, {}, false, inputs);
  return pass;
}

/// Where the fusion reads pooled patches, showing it the single ones tells which of them draw it.
at::Tensor sharpened(const at::Tensor& attention, const M3ae& model, const EncodedImage& image,
                     const Tokens& text) {
  if (model.config.patchPooling == 1) return attention;
  Looks looks;
  std::ignore = model.pool(image.tokens, text, &looks);
  // Two means over 2×2 patches, half a patch apart, smooth without shifting.
  const auto smooth = at::avg_pool2d(at::avg_pool2d(onGrid(looks, model), {2}, {1}, {1}), {2}, {1});
  return attention.mul(smooth).sqrt();
}

}  // namespace

at::Tensor attentionMap(const M3ae& model, const EncodedImage& image, const Tokens& text,
                        const Score& score) {
  constexpr double sensitivityShare = 0.7;  // chosen on SLAKE's validation boxes
  const auto [tokens, looks] = differentiate(model, image, text, score);
  const auto attention = scaledToPeak(sharpened(onGrid(looks, model), model, image, text));
  const auto sensitivity = scaledToPeak(onGrid({tokens.grad().to(at::kFloat).norm(2, -1)}, model));
  return scaledToPeak(attention.add(sensitivity, sensitivityShare)[0][0]);
}

at::Tensor favouringAttention(const M3ae& model, const EncodedImage& image, const Tokens& text,
                              const Score& score) {
  auto looks = differentiate(model, image, text, score).looks;
  for (auto& weights : looks) {
    const auto gains = weights.grad().mul(weights);
    // Attention is a share, so only a gain above the head's mean speaks for a token.
    weights = gains.sub(weights.mul(gains.sum(-1, /*keepdim=*/true))).relu();
  }
  return scaledToPeak(onGrid(looks, model)[0][0]);
}

}  // namespace radask
