#pragma once

#include "inference/explain/score.h"
#include "inference/models/m3ae.h"

// Maps of the last fusion round, in which the two class tokens that the answer is read from attend to the
// image. They run from 0 to 1, on the image encoder's grid: [side, side].

namespace radask {

/// Where those tokens attend, joined with where the score is most sensitive to the image.
at::Tensor attentionMap(const M3ae& model, const EncodedImage& image, const Tokens& text, const Score& score);

/// Only the attention that raises the score (after Chefer et al., 2021). Unlike the other, it takes sides.
at::Tensor favouringAttention(const M3ae& model, const EncodedImage& image, const Tokens& text,
                              const Score& score);

}  // namespace radask
