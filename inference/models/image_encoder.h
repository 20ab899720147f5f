#pragma once

#include <optional>

#include "inference/layers/transformer.h"

namespace radask {

/// A vision transformer: CLIP's or DINOv2's.
class ImageEncoder {
 public:
  ImageEncoder(const Scope& scope, const ImageEncoderConfig& config);

  /// [B, 3, S, S] → [B, 1 + patches, D], the class token first. With `kept` [B, K], only the patches of those
  /// numbers are seen, in that order.
  [[nodiscard]] at::Tensor operator()(const at::Tensor& pixels, const at::Tensor& kept = {}) const;

 private:
  std::int64_t patchSize_;
  Linear patches_;
  Parameter classToken_, positions_;
  std::optional<LayerNorm> inputNorm_;
  std::vector<TransformerLayer> layers_;
  LayerNorm outputNorm_;
};

/// [B, 3, S, S] → [B, patches, 3, side, side], row by row.
at::Tensor cutIntoPatches(const at::Tensor& pixels, std::int64_t side);
/// [B, 1 + side², D] → its patches as [B, D, side, side].
at::Tensor patchGrid(const at::Tensor& tokens);
/// The class token of `tokens`, followed by the patches of `grid`.
at::Tensor withPatchGrid(const at::Tensor& tokens, const at::Tensor& grid);

}  // namespace radask
