#pragma once

#include "inference/retrieval/search_heads.h"

namespace radask {

/// Sets the shared space of new search heads, which are among `tensors`, to the directions in which these
/// pairs' summaries correlate best (regularised CCA). On a few thousand pairs that ranks better than gradient
/// descent from a random start. `weights` says how much each pair counts.
void startInClosedForm(const TensorMap& tensors, const at::Tensor& pictures, const TextSummary& texts,
                       const at::Tensor& weights);

}  // namespace radask
