#include "inference/models/m3ae.h"

namespace radask {

M3ae::M3ae(const ModelConfig& sizes, Parameters& parameters)
    : Network(sizes, parameters),
      imageEncoder(Scope(parameters) / "image_encoder", sizes.imageEncoder),
      fusion(Scope(parameters) / "fusion", sizes) {
  parameters.requireAllClaimed();
}

at::Tensor M3ae::pictureTokens(const at::Tensor& pixels, const at::Tensor& /*routes*/) const {
  return poolPatches(imageEncoder(pixels));
}

EncodedImage M3ae::encodeImage(const at::Tensor& pixels) const {
  const auto tokens = imageEncoder(pixels);
  return {tokens, fusion.image.enter({poolPatches(tokens)})};
}

at::Tensor M3ae::answer(const EncodedImage& image, const Tokens& text) const {
  if (config.purpose == Purpose::Labelling) return Network::answer(image, text);
  return answerHead.value()(fusion(meet(image, text)));
}

Streams M3ae::meet(const EncodedImage& image, const Tokens& text) const {
  return {fusion.text.enter(text), image.stream};
}

Streams M3ae::meet(const at::Tensor& pictures, const Tokens& text) const {
  return {fusion.text.enter(text), fusion.image.enter({pictures})};
}

at::Tensor M3ae::fuse(const at::Tensor& pictures, const Tokens& text, Looks* looks) const {
  auto streams = meet(pictures, text);
  streams.lastLooks = looks;
  return fusion(streams);
}

}  // namespace radask
