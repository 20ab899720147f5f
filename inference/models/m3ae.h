#pragma once

#include "inference/models/image_encoder.h"
#include "inference/models/network.h"

namespace radask {

/// M3AE (Chen et al., 2022) at any size, for answering, explaining and training alike.
class M3ae : public Network {
 public:
  M3ae(const ModelConfig& sizes, Parameters& parameters);

  [[nodiscard]] at::Tensor pictureTokens(const at::Tensor& pixels,
                                         const at::Tensor& routes = {}) const override;
  [[nodiscard]] EncodedImage encodeImage(const at::Tensor& pixels) const override;
  [[nodiscard]] at::Tensor answer(const EncodedImage& image, const Tokens& text) const override;

  [[nodiscard]] Streams meet(const EncodedImage& image, const Tokens& text) const;
  [[nodiscard]] Streams meet(const at::Tensor& pictures, const Tokens& text) const;

  ImageEncoder imageEncoder;
  Fusion fusion;

 private:
  [[nodiscard]] at::Tensor fuse(const at::Tensor& pictures, const Tokens& text, Looks* looks) const override;
};

}  // namespace radask
