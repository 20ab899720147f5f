#include "inference/explain/grad_cam.h"

#include <c10/core/GradMode.h>

#include "inference/error.h"

namespace radask {

at::Tensor gradCam(const M3ae& model, const EncodedImage& image, const Tokens& text, const Score& score,
                   int layer) {
  requireMapLayer(layer, model.config.purpose == Purpose::Labelling ? 0 : model.fusion.rounds);
  const c10::AutoGradMode recording(true);
  at::Tensor tokens, logits;
  if (layer == 0) {
    tokens = image.tokens.detach().requires_grad_();
    logits = model.answerLogits(model.poolPatches(tokens), text);
  } else {
    auto streams = model.fusion.advanceTo(layer - 1, model.meet(image, text));
    tokens = streams.image.tokens.values.detach().requires_grad_();
    streams.image = {{tokens}};
    logits = model.answerHead.value()(model.fusion(streams));
  }
  score(logits).sum().backward({}, {}, false, at::TensorList(tokens));
  return scaledToPeak(weighChannels(patchGrid(tokens.detach()), patchGrid(tokens.grad())));
}

at::Tensor weighChannels(const at::Tensor& map, const at::Tensor& gradient) {
  return map.detach().to(at::kFloat).mul(gradient.to(at::kFloat).mean({2, 3}, /*keepdim=*/true)).sum(1)[0];
}

void requireMapLayer(int layer, int last) {
  if (layer < 0 || layer > last)
    throw Error("This model's map layers run from 0 to {}; {} is not one.", last, layer);
}

}  // namespace radask
