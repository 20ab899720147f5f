#pragma once

#include "inference/explain/score.h"
#include "inference/models/mmbert.h"

// MMBERT's picture tokens are averages over the whole picture, so its maps come from the ResNet's outputs
// before that. They run from 0 to 1: [side, side].

namespace radask {

/// Grad-CAM at one tap: 0 is the ResNet's last stage, and 4 its stem.
at::Tensor gradCam(const Mmbert& model, const at::Tensor& pixels, const Tokens& text, const Score& score,
                   int tap);

/// The channel means of the five projected maps, each weighted by the attention that its token receives.
at::Tensor attentionMap(const Mmbert& model, const at::Tensor& pixels, const Tokens& text);

}  // namespace radask
