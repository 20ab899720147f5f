#include "inference/explain/attention_map.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/upsample_bicubic2d.h>
#include <c10/core/GradMode.h>

namespace radask {

at::Tensor attentionMap(const M3ae& model, const EncodedImage& image, const at::Tensor& ids,
                        const Score& score) {
  auto streams = model.fusion.advanceTo(model.fusion.rounds - 1, model.meet(image, ids));
  const c10::AutoGradMode recording(true);
  streams.image = {{streams.image.tokens.values.detach().requires_grad_()}};
  std::vector<at::Tensor> log;
  streams.lastLooks = &log;
  const auto explained = score(model.answerLogits(streams)).sum();
  explained.backward({}, {}, false, log);

  std::vector<at::Tensor> parts, grads;
  for (const auto& weights : log) {
    parts.push_back(weights.detach().flatten(1, -2).to(at::kFloat));  // [1, heads, tokens]
    grads.push_back(weights.grad().flatten(1, -2).to(at::kFloat));
  }
  const auto a = at::cat(parts, 1), g = at::cat(grads, 1);
  const int variant = std::getenv("V") ? std::atoi(std::getenv("V")) : 0;
  auto r = a;
  if (variant == 1) r = a.mul(g).relu();
  if (variant == 2) r = a.mul(g).abs();
  if (variant == 3) r = a.mul(a.mul(g).abs().sum(-1, true));
  if (variant == 4) r = parts[0];
  if (variant == 5) r = a.mul(a.mul(g).sum(-1, true).relu());
  const int side = model.config.imageEncoder.gridSide();
  return scaledToPeak(at::upsample_bicubic2d(patchGrid(r.sum(1).unsqueeze(-1)), {side, side}, false)[0][0]);
}

}  // namespace radask
