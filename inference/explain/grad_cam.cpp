#include "inference/explain/grad_cam.h"

#include <c10/core/GradMode.h>

#include "inference/error.h"

namespace radask {

at::Tensor gradCam(const M3ae& model, const EncodedImage& image, const at::Tensor& ids, const Score& score,
                   int layer) {
  if (layer < 0 || layer > model.fusion.rounds) {
    throw Error("This model's map layers run from 0 to {}; {} is not one.", model.fusion.rounds, layer);
  }
  const c10::AutoGradMode recording(true);
  at::Tensor tokens;
  Streams streams;
  if (layer == 0) {
    tokens = image.tokens.detach().requires_grad_();
    streams = model.meet(model.enterImage(tokens), ids);
  } else {
    streams = model.fusion.advanceTo(layer - 1, model.meet(image, ids));
    tokens = streams.image.tokens.values.detach().requires_grad_();
    streams.image = {{tokens}};
  }
  score(model.answerLogits(streams)).sum().backward({}, {}, false, at::TensorList(tokens));

  const auto channelWeights = patchGrid(tokens.grad().to(at::kFloat)).mean({2, 3}, /*keepdim=*/true);
  return scaledToPeak(patchGrid(tokens.detach().to(at::kFloat)).mul(channelWeights).sum(1)[0]);
}

}  // namespace radask
