#pragma once

#include "inference/explain/score.h"
#include "inference/models/m3ae.h"

namespace radask {

/// Grad-CAM of a score on the grid of image tokens, from 0 to 1: [side, side].
///
/// Layer 0 is the image encoder's output, and layer n the image tokens that enter fusion round n. Only what
/// comes after the layer is differentiated.
at::Tensor gradCam(const M3ae& model, const EncodedImage& image, const at::Tensor& ids, const Score& score,
                   int layer);

}  // namespace radask
