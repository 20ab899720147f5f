#pragma once

#include <memory>

#include "inference/models/fusion.h"
#include "inference/models/text_encoder.h"

namespace radask {

/// All that can be computed of an image before the question is known.
struct EncodedImage {
  at::Tensor tokens;  // before patch pooling
  Stream stream;      // M3AE's alone
};

class AnswerHead {
 public:
  AnswerHead(const Scope& scope, const ModelConfig& config);
  [[nodiscard]] at::Tensor operator()(const at::Tensor& pooled) const;

 private:
  std::optional<HiddenLayer> hidden_;
  Linear output_;
};

/// What the engine and the trainer ask of any architecture: pictures and a text become tokens, which are
/// fused into one pooled feature for the heads. It keeps caches, so it belongs to one thread.
///
/// A model may consist of several experts. `routes` [B] then says which one each sample's question goes to,
/// so that the others need not look at its picture. It is undefined where the question is not known yet.
class Network {
 public:
  /// Claims every tensor in `parameters`; a missing, extra or misshapen one fails by name.
  static std::unique_ptr<Network> build(const ModelConfig& config, Parameters& parameters);
  virtual ~Network() = default;

  /// [B, 3, S, S] → the tokens that the fusion reads, [B, T, D].
  [[nodiscard]] virtual at::Tensor pictureTokens(const at::Tensor& pixels,
                                                 const at::Tensor& routes = {}) const = 0;
  /// The same in two steps, of which only the first needs the image encoder.
  [[nodiscard]] virtual at::Tensor features(const at::Tensor& pixels) const { return pictureTokens(pixels); }
  [[nodiscard]] virtual at::Tensor tokensFromFeatures(const at::Tensor& features,
                                                      const at::Tensor& /*routes*/) const {
    return features;
  }

  /// [B, experts]; undefined if the model has none.
  [[nodiscard]] virtual at::Tensor routeLogits(const Tokens& /*text*/) const { return {}; }
  [[nodiscard]] at::Tensor routes(const Tokens& text) const;

  /// [B, config.pooledWidth()]. `looks`, if given, receives the attention that maps are drawn from.
  [[nodiscard]] at::Tensor pool(const at::Tensor& pictures, const Tokens& text, Looks* looks = nullptr) const;
  /// [B, answers], in full precision.
  [[nodiscard]] at::Tensor answerLogits(const at::Tensor& pictures, const Tokens& text,
                                        Looks* looks = nullptr) const;

  [[nodiscard]] virtual EncodedImage encodeImage(const at::Tensor& pixels) const {
    return {pictureTokens(pixels)};
  }
  /// EncodedImage::tokens, reduced to those that the fusion reads.
  [[nodiscard]] at::Tensor poolPatches(const at::Tensor& tokens) const;
  /// As answerLogits, without repeating what `image` holds already.
  [[nodiscard]] virtual at::Tensor answer(const EncodedImage& image, const Tokens& text) const;

  ModelConfig config;
  TextEncoder textEncoder;
  std::optional<AnswerHead> answerHead;  // a model from pre-training has none
  std::optional<Linear> matchHead;       // output 1: the image and text belong together

 protected:
  Network(const ModelConfig& sizes, Parameters& parameters);

 private:
  [[nodiscard]] virtual at::Tensor fuse(const at::Tensor& pictures, const Tokens& text,
                                        Looks* looks) const = 0;
};

}  // namespace radask
