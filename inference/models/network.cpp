#include "inference/models/network.h"

#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/gelu.h>
#include <c10/core/GradMode.h>

#include "inference/models/m3ae.h"
#include "inference/models/mmbert.h"

namespace radask {

AnswerHead::AnswerHead(const Scope& scope, const ModelConfig& config)
    : output_(scope / "output", config.pooledWidth(), config.answers) {
  if (!config.mmbert && config.purpose != Purpose::Labelling)
    hidden_.emplace(scope, config.pooledWidth(), 1e-5);
}

at::Tensor AnswerHead::operator()(const at::Tensor& pooled) const {
  return output_(hidden_ ? at::gelu(hidden_->norm(hidden_->product(pooled))) : pooled);
}

std::unique_ptr<Network> Network::build(const ModelConfig& config, Parameters& parameters) {
  if (config.mmbert) return std::make_unique<Mmbert>(config, parameters);
  return std::make_unique<M3ae>(config, parameters);
}

Network::Network(const ModelConfig& sizes, Parameters& parameters)
    : config(sizes), textEncoder(Scope(parameters) / "text_encoder", sizes.textEncoder) {
  // The heads are small, and half-precision logits would tie.
  const auto heads = Scope(parameters).inFullPrecision() / "heads";
  if (sizes.answers > 0) answerHead.emplace(heads / "answer", sizes);
  if (sizes.hasMatchHead) matchHead.emplace(heads / "match", 2L * sizes.fusion.width, 2);
}

at::Tensor Network::routes(const Tokens& text) const {
  const c10::AutoGradMode unrecorded(false);
  const auto logits = routeLogits(text);
  return logits.defined() ? logits.argmax(1) : logits;
}

at::Tensor Network::pool(const at::Tensor& pictures, const Tokens& text, Looks* looks) const {
  if (config.purpose != Purpose::Labelling) return fuse(pictures, text, looks);
  // The patches' mean, beside the class token, is what lets a map show where a label comes from.
  return at::cat({pictures.select(1, 0), pictures.slice(1, 1).mean(1)}, 1);
}

at::Tensor Network::answerLogits(const at::Tensor& pictures, const Tokens& text, Looks* looks) const {
  return answerHead.value()(pool(pictures, text, looks));
}

at::Tensor Network::poolPatches(const at::Tensor& tokens) const {
  if (config.patchPooling == 1) return tokens;
  return withPatchGrid(tokens, at::avg_pool2d(patchGrid(tokens), {config.patchPooling}));
}

at::Tensor Network::answer(const EncodedImage& image, const Tokens& text) const {
  return answerLogits(poolPatches(image.tokens), text);
}

}  // namespace radask
