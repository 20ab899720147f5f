// For builds without Highway and oneDNN, in which libtorch does all the work.

#include <stdexcept>

#include "inference/kernels/kernels.h"

namespace radask::kernels {
namespace {

using at::Tensor;

[[noreturn]] void missing() { throw std::logic_error("built without the CPU kernels"); }

}  // namespace

bool supports(at::ScalarType) { return false; }
bool hasNativeBf16() { return false; }
bool hasAmx(at::ScalarType) { return false; }
PackedLinear pack(const Tensor&, const Tensor&) { missing(); }
PackedLinear packForAmx(const Tensor&, const Tensor&) { missing(); }
PackedLinear packInInt8(const Tensor&, const Tensor&) { missing(); }
Tensor multiply(const Tensor&, const Tensor&) { missing(); }
Tensor attend(const Tensor&, const Tensor&, const Tensor&, const Tensor&, std::int64_t) { missing(); }
Tensor normalise(const Tensor&, const Tensor&, const Tensor&, double) { missing(); }

}  // namespace radask::kernels
