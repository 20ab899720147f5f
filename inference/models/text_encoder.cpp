#include "inference/models/text_encoder.h"

#include <algorithm>

#include <ATen/ops/arange.h>
#include <ATen/ops/embedding.h>
#include <ATen/ops/tensor.h>

#include "inference/layers/dropout.h"

namespace radask {

TextEncoder::TextEncoder(const Scope& scope, const TextEncoderConfig& config)
    : type_(scope.backend().type),
      dropout_(config.stack.dropout),
      words_(scope.claim("words", {config.vocabulary, config.stack.width})),
      positions_(scope.inFullPrecision().claim("positions", {config.positions, config.stack.width})),
      segment_(scope.inFullPrecision().claim("segment", {config.stack.width})),
      inputNorm_(scope / "input_norm", config.stack),
      layers_(stackOf<TransformerLayer>(scope, config.stack)) {}

Tokens TextEncoder::operator()(const at::Tensor& ids, const at::Tensor& mask) const {
  // Rows are taken from the table as stored, so that most of it is never read from disk.
  const auto words = at::embedding(words_.stored(), ids.to(words_.stored().device()));
  const auto embedded = words.add(positions_().slice(0, 0, ids.size(1))).add(segment_());
  Tokens x{dropOut(inputNorm_(embedded.to(type_)), words_.isLearning() ? dropout_ : 0), mask};
  for (const auto& layer : layers_)
    x.values = layer.postNormFeedForward(layer.postNormAttention(x.values, x));
  return x;
}

at::Tensor paddingMask(const std::vector<std::int64_t>& lengths, const Backend& backend) {
  const auto [shortest, longest] = std::ranges::minmax(lengths);
  if (shortest == longest) return {};
  const auto isPadding = at::arange(longest).ge(at::tensor(lengths).unsqueeze(1));
  return isPadding.mul(-10000).to(backend.device, backend.type);
}

}  // namespace radask
