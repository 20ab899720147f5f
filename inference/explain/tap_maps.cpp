#include "inference/explain/tap_maps.h"

#include <ATen/ops/adaptive_avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/upsample_bilinear2d.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include "inference/explain/grad_cam.h"

namespace radask {
namespace {

constexpr std::int64_t mapSide = 28;

int expertFor(const Mmbert& model, const Tokens& text) {
  const auto routes = model.routes(text);
  return routes.defined() ? routes.item<int>() : 0;
}

/// `map` is [side, side].
at::Tensor onCommonGrid(const at::Tensor& map) {
  const auto image = map.to(at::kFloat).cpu().unsqueeze(0).unsqueeze(0);
  return (map.size(0) > mapSide
              ? at::adaptive_avg_pool2d(image, {mapSide, mapSide})
              : at::upsample_bilinear2d(image, {mapSide, mapSide}, /*align_corners=*/false))[0][0];
}

}  // namespace

at::Tensor gradCam(const Mmbert& model, const at::Tensor& pixels, const Tokens& text, const Score& score,
                   int tap) {
  requireMapLayer(tap, ResNetConfig::taps - 1);
  const int expert = expertFor(model, text);
  auto taps = model.resNetOf(expert)(pixels);
  const c10::AutoGradMode recording(true);
  const auto map = taps[tap].requires_grad_();
  const auto tokens = model.experts[expert].tokensOf(model.reduced(taps));
  const auto logits = model.answerLogits(tokens.repeat({1, std::ssize(model.experts), 1}), text);
  score(logits).sum().backward({}, {}, false, at::TensorList(map));
  const auto weighted = weighChannels(map, map.grad());
  return scaledToPeak(weighted.size(0) > mapSide ? onCommonGrid(weighted) : weighted);
}

at::Tensor attentionMap(const Mmbert& model, const at::Tensor& pixels, const Tokens& text) {
  const int index = expertFor(model, text);
  const auto& expert = model.experts[index];
  const auto taps = model.resNetOf(index)(pixels);
  Looks looks;
  auto sequence = model.sequenceOf(expert.tokensOf(model.reduced(taps)), text);
  sequence.log = &looks;
  std::ignore = expert.encode(sequence);
  const auto received = at::cat(looks).to(at::kFloat).mean({0, 1, 2}).cpu();

  auto sum = at::zeros({mapSide, mapSide});
  for (int tap = 0; tap < ResNetConfig::taps; ++tap) {
    const auto map = onCommonGrid(expert.project(tap, taps[tap])[0].to(at::kFloat).mean(2));
    sum += scaledToPeak(map.sub(map.min())).mul(received[1 + tap]);
  }
  return scaledToPeak(sum.sub(sum.min()));
}

}  // namespace radask
