#include "inference/engine/passes.h"

namespace radask {
namespace {

using gpu::Tensors;

Tensors joined(const EncodedImage& image, Tensors more = {}) {
  more.insert(more.begin(), {image.tokens, image.stream.tokens.values, image.stream.selfAttended});
  return more;
}

EncodedImage imageIn(const Tensors& tensors) { return {tensors[0], {{tensors[1]}, tensors[2]}}; }

}  // namespace

Passes::Passes(const Network& model, c10::Device device)
    : encode_([&](const Tensors& pixels) { return joined(model.encodeImage(pixels.front())); }),
      answer_([&](const Tensors& imageAndIds) {
        const auto text = model.textEncoder(imageAndIds.back());
        return Tensors{text.values, model.answer(imageIn(imageAndIds), text)};
      }),
      encodeAndAnswer_([&](const Tensors& pixelsAndIds) {
        Tokens text;
        EncodedImage image;
        gpu::sideBySide([&] { text = model.textEncoder(pixelsAndIds.back()); },
                        [&] { image = model.encodeImage(pixelsAndIds.front()); });
        return joined(image, {text.values, model.answer(image, text)});
      }) {
  if (model.config.mmbert) return;  // it reads its router's choice back halfway
  for (auto* pass : {&encode_, &answer_, &encodeAndAnswer_}) *pass = gpu::replayed(device, *pass);
}

EncodedImage Passes::encode(const at::Tensor& pixels) const { return imageIn(encode_({pixels})); }

Passes::Answered Passes::answer(const EncodedImage& image, const at::Tensor& ids) const {
  const auto outputs = answer_(joined(image, {ids}));
  return {image, outputs.front(), outputs.back().cpu()};
}

Passes::Answered Passes::encodeAndAnswer(const at::Tensor& pixels, const at::Tensor& ids) const {
  const auto outputs = encodeAndAnswer_({pixels, ids});
  return {imageIn(outputs), outputs.end()[-2], outputs.back().cpu()};
}

}  // namespace radask
