// For builds without oneDNN, in which libtorch does all the work.

#include <stdexcept>

#include "inference/kernels/kernels.h"

namespace radask::kernels {

bool supports(at::ScalarType) { return false; }

PackedLinear pack(const at::Tensor&, const at::Tensor&, at::ScalarType) {
  throw std::logic_error("built without oneDNN");
}

at::Tensor attend(const at::Tensor&, const at::Tensor&, const at::Tensor&, std::int64_t) {
  throw std::logic_error("built without oneDNN");
}

}  // namespace radask::kernels
