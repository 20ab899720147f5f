#pragma once

#include "inference/explain/score.h"
#include "inference/models/m3ae.h"

namespace radask {

/// Where the two class tokens, from which the answer is read, attend in the image during the last round. Each
/// head counts by how much the score hangs on it. From 0 to 1, on the image encoder's grid: [side, side].
at::Tensor attentionMap(const M3ae& model, const EncodedImage& image, const at::Tensor& ids,
                        const Score& score);

}  // namespace radask
