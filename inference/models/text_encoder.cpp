#include "inference/models/text_encoder.h"

#include <algorithm>

#include <ATen/ops/arange.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include "inference/layers/dropout.h"

namespace radask {

TextEncoder::TextEncoder(const Scope& scope, const TextEncoderConfig& config)
    : type_(scope.backend().type),
      dropout_(config.stack.dropout),
      words_(scope.claim("words", {config.vocabulary, config.stack.width})),
      positions_(scope.inFullPrecision().claim("positions", {config.positions, config.stack.width})),
      segment_(scope.inFullPrecision().claim("segment", {config.stack.width})),
      inputNorm_(scope / "input_norm", config.stack),
      layers_(stackOf<TransformerLayer>(scope, config.stack)) {
  if (config.kind == TextEncoderKind::Mmbert)
    secondSegment_ = scope.inFullPrecision().claim("second_segment", {config.stack.width});
}

at::Tensor TextEncoder::embed(const at::Tensor& ids, const at::Tensor& segments) const {
  // Rows are taken from the table as stored, so that most of it is never read from disk.
  const auto words = at::embedding(words_.stored(), ids.to(words_.stored().device()));
  const auto embedded = words.add(positions_().slice(0, 0, ids.size(1))).add(segments);
  return dropOut(inputNorm_(embedded.to(type_)), words_.isLearning() ? dropout_ : 0);
}

at::Tensor TextEncoder::padding(std::int64_t length) const {
  return embed(at::zeros({1, length}, at::kLong), segment_());
}

Tokens TextEncoder::operator()(const at::Tensor& ids, const at::Tensor& mask) const {
  auto segments = segment_();
  if (const auto second = secondSegment_(); second.defined()) {
    const auto isWord = at::arange(ids.size(1), second.device()).ge(MmbertConfig::firstWord);
    segments = second.where(isWord.unsqueeze(1), segments);
  }
  Tokens x{embed(ids, segments), mask};
  for (const auto& layer : layers_)
    x.values = layer.postNormFeedForward(layer.postNormAttention(x.values, x));
  return x;
}

at::Tensor paddingMask(const std::vector<std::int64_t>& lengths, const Backend& backend) {
  const auto [shortest, longest] = std::ranges::minmax(lengths);
  if (shortest == longest) return {};
  const auto isPadding = at::arange(longest).ge(at::tensor(lengths).unsqueeze(1));
  return isPadding.mul(hiddenScore).to(backend.device, backend.type);
}

}  // namespace radask
