#pragma once

#include <ATen/core/Tensor.h>

namespace radask {

/// Zooms, turns, shifts and regrades intensities [1, C, S, S] a little, as `seed` decides.
/// It never mirrors, since that would change answers about sides.
at::Tensor augment(const at::Tensor& intensities, std::uint64_t seed);

}  // namespace radask
