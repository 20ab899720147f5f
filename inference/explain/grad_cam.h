#pragma once

#include "inference/explain/score.h"
#include "inference/models/m3ae.h"

namespace radask {

/// Grad-CAM of a score on the grid of image tokens, from 0 to 1: [side, side].
///
/// Layer 0 is the image encoder's output, and layer n the image tokens that enter fusion round n. Only what
/// comes after the layer is differentiated.
at::Tensor gradCam(const M3ae& model, const EncodedImage& image, const Tokens& text, const Score& score,
                   int layer);

/// Grad-CAM's sum of a `map` [1, channels, side, side], before its ReLU: [side, side].
at::Tensor weighChannels(const at::Tensor& map, const at::Tensor& gradient);
/// Throws unless `layer` is from 0 to `last`.
void requireMapLayer(int layer, int last);

}  // namespace radask
