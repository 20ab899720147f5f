#pragma once

#include "inference/engine/picture.h"
#include "inference/explain/score.h"

namespace radask {

/// How far the score falls when a part of the model's square is hidden, for 49 overlapping parts. It needs a
/// whole pass of `logitsOf` for each. From 0 to 1: [8, 8].
at::Tensor occlusionMap(const Picture& square, const std::function<at::Tensor(const Picture&)>& logitsOf,
                        const Score& score);

}  // namespace radask
