#include "inference/models/m3ae.h"

#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/gelu.h>

namespace radask {

AnswerHead::AnswerHead(const Scope& scope, std::int64_t width, std::int64_t answers)
    : hidden_(scope / "hidden", width, width),
      norm_(scope / "norm", width, 1e-5),
      output_(scope / "output", width, answers) {}

at::Tensor AnswerHead::operator()(const at::Tensor& pooled) const {
  return output_(at::gelu(norm_(hidden_(pooled))));
}

M3ae::M3ae(const M3aeConfig& sizes, Parameters& parameters)
    : config(sizes),
      imageEncoder(Scope(parameters) / "image_encoder", sizes.imageEncoder),
      textEncoder(Scope(parameters) / "text_encoder", sizes.textEncoder),
      fusion(Scope(parameters) / "fusion", sizes) {
  // The heads are small, and half-precision logits would tie.
  const auto heads = Scope(parameters).inFullPrecision() / "heads";
  const auto pooledWidth = 2L * sizes.fusion.width;
  if (sizes.answers > 0) answerHead.emplace(heads / "answer", pooledWidth, sizes.answers);
  if (sizes.hasMatchHead) matchHead.emplace(heads / "match", pooledWidth, 2);
  parameters.requireAllClaimed();
}

EncodedImage M3ae::encodeImage(const at::Tensor& pixels) const { return enterImage(imageEncoder(pixels)); }

EncodedImage M3ae::enterImage(const at::Tensor& tokens) const {
  return {tokens, fusion.image.enter({poolPatches(tokens)})};
}

at::Tensor M3ae::poolPatches(const at::Tensor& tokens) const {
  if (config.patchPooling == 1) return tokens;
  return withPatchGrid(tokens, at::avg_pool2d(patchGrid(tokens), {config.patchPooling}));
}

Streams M3ae::meet(const EncodedImage& image, const at::Tensor& ids, const at::Tensor& mask) const {
  return {fusion.text.enter(textEncoder(ids, mask)), image.stream};
}

Streams M3ae::meet(const at::Tensor& pooledImage, const Tokens& text) const {
  return {fusion.text.enter(text), fusion.image.enter({pooledImage})};
}

at::Tensor M3ae::answerLogits(const Streams& streams) const { return answerHead.value()(fusion(streams)); }

}  // namespace radask
