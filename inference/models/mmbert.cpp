#include "inference/models/mmbert.h"

#include <ATen/ops/adaptive_avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/where.h>

namespace radask {
namespace {

/// Repeats some of many `rows`, since libtorch compiles its kernels anew for each size that it meets.
at::Tensor inEights(const at::Tensor& rows) {
  return rows.numel() < 8 ? rows : at::cat({rows, rows.slice(0, 0, 7 - (rows.numel() - 1) % 8)});
}

}  // namespace

Mmbert::Mmbert(const ModelConfig& sizes, Parameters& parameters) : Network(sizes, parameters) {
  const auto& own = sizes.mmbert.value();
  const auto scopeOf = [&](const char* part, int expert, bool isShared) {
    return isShared ? Scope(parameters) / part
                    : Scope(parameters) / part / "experts" / std::to_string(expert);
  };
  for (int expert = 0; expert < own.experts(); ++expert) {
    experts.emplace_back(scopeOf("fusion", expert, own.categories.empty()), sizes);
    if (expert == 0 || own.separateResNets)
      resNets_.emplace_back(scopeOf("image_encoder", expert, !own.separateResNets), own.resNet);
  }
  if (!own.categories.empty()) {
    auto stack = sizes.fusion;
    stack.dropout = stack.attentionDropout = 0;  // a picture and its question must take the same route
    const auto scope = Scope(parameters) / "fusion.router";
    router_ = Router{{scope, stack}, {scope.inFullPrecision() / "output", stack.width, own.experts()}};
  }
  parameters.requireAllClaimed();
}

at::Tensor Mmbert::byExpert(const at::Tensor& routes,
                            const std::function<at::Tensor(int, const Pick&)>& compute) const {
  std::vector<at::Tensor> parts(experts.size());
  at::Tensor blank;
  for (int expert = 0; auto& part : parts) {
    const int current = expert++;
    if (!routes.defined()) {
      part = compute(current, [](const at::Tensor& all) { return all; });
      continue;
    }
    const auto rows = routes.eq(current).nonzero().squeeze(1);
    if (rows.numel() == 0) continue;
    const auto picked = inEights(rows);
    const auto pick = [&](const at::Tensor& all) { return all.index_select(0, picked.to(all.device())); };
    const auto own = compute(current, pick).slice(0, 0, rows.numel());
    auto shape = own.sizes().vec();
    shape[0] = routes.size(0);
    blank = own.new_zeros(shape);
    part = blank.index_copy(0, rows, own);
  }
  std::ranges::replace_if(parts, std::not_fn(&at::Tensor::defined), blank);
  return at::cat(parts, 1);
}

Taps Mmbert::reduced(Taps taps) const {
  if (const auto side = config.mmbert->tapSide; side > 0) {
    for (auto& map : taps)
      map = at::adaptive_avg_pool2d(map.to(at::kFloat), {side, side}).to(map.scalar_type());
  }
  return taps;
}

at::Tensor Mmbert::pictureTokens(const at::Tensor& pixels, const at::Tensor& routes) const {
  if (config.hasSmallFeatures()) return tokensFromFeatures(features(pixels), routes);
  return byExpert(routes, [&](int expert, const Pick& pick) {
    return experts[expert].tokensOf(reduced(resNetOf(expert)(pick(pixels))));
  });
}

at::Tensor Mmbert::features(const at::Tensor& pixels) const {
  return at::cat(reduced(resNets_.front()(pixels)), 1);
}

at::Tensor Mmbert::tokensFromFeatures(const at::Tensor& features, const at::Tensor& routes) const {
  return byExpert(routes, [&](int expert, const Pick& pick) {
    return experts[expert].tokensOf(tapsIn(pick(features), config.mmbert->resNet));
  });
}

at::Tensor Mmbert::routeLogits(const Tokens& text) const {
  if (!router_) return {};
  const Tokens words{text.values.detach(), text.mask};
  const auto& layer = router_->layer;
  return router_->output(
      layer.postNormFeedForward(layer.postNormAttention(words.values.slice(1, 0, 1), words)).squeeze(1));
}

Tokens Mmbert::sequenceOf(const at::Tensor& pictures, const Tokens& text) const {
  const auto missing = config.textEncoder.maxTokens - text.values.size(1);
  const auto ownMask =
      text.mask.defined() ? text.mask : text.values.new_zeros(text.values.sizes().slice(0, 2));
  const auto mask = at::constant_pad_nd(ownMask, {0, missing}, hiddenScore);
  const auto words = at::where(mask.lt(0).unsqueeze(2), textEncoder.padding(config.textEncoder.maxTokens),
                               at::constant_pad_nd(text.values, {0, 0, 0, missing}));
  return {at::cat({words.slice(1, 0, 1), pictures.to(words.scalar_type()),
                   words.slice(1, 1 + ResNetConfig::taps)},
                  1),
          mask};
}

at::Tensor Mmbert::fuse(const at::Tensor& pictures, const Tokens& text, Looks* looks) const {
  return byExpert(routes(text), [&](int expert, const Pick& pick) {
    auto sequence = sequenceOf(pick(pictures).chunk(std::ssize(experts), 1)[expert],
                               {pick(text.values), text.mask.defined() ? pick(text.mask) : text.mask});
    sequence.log = looks;
    return experts[expert].pool(sequence);
  });
}

}  // namespace radask
