// Highway compiles its includers once for each instruction set, hence this guard in place of `#pragma once`.
#if defined(RADASK_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef RADASK_SIMD_LANES
#undef RADASK_SIMD_LANES
#else
#define RADASK_SIMD_LANES
#endif

#include <ATen/core/Tensor.h>
#include <hwy/highway.h>

#include "inference/kernels/simd/in_parallel.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bf16 = hwy::bfloat16_t;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;
using std::int64_t;

inline constexpr int64_t lanes = hn::MaxLanes(Floats());

constexpr int64_t piecesOf(int64_t total, int64_t size) { return (total + size - 1) / size; }
constexpr int64_t roundedUp(int64_t total, int64_t size) { return piecesOf(total, size) * size; }

/// Up to a vector of numbers, in fp32 and with zeros after `count`.
template <typename Number>
HWY_INLINE Vector load(const Number* from, int64_t count = lanes) {
  const hn::Rebind<Number, Floats> stored;
  const auto numbers = HWY_LIKELY(count >= lanes) ? hn::LoadU(stored, from) : hn::LoadN(stored, from, count);
  if constexpr (std::is_same_v<Number, float>) {
    return numbers;
  } else {
    return hn::PromoteTo(Floats(), numbers);
  }
}

template <typename Number>
HWY_INLINE void store(Vector values, Number* to, int64_t count = lanes) {
  const hn::Rebind<Number, Floats> stored;
  hn::Vec<decltype(stored)> numbers;
  if constexpr (std::is_same_v<Number, float>) {
    numbers = values;
  } else {
    numbers = hn::DemoteTo(stored, values);
  }
  HWY_LIKELY(count >= lanes) ? hn::StoreU(numbers, stored, to) : hn::StoreN(numbers, stored, to, count);
}

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

/// Null for an undefined tensor.
template <typename Number>
Number* dataOf(const at::Tensor& tensor) {
  return tensor.defined() ? static_cast<Number*>(tensor.data_ptr()) : nullptr;
}

/// Calls `work<Number>()` with the type of the tensor's numbers.
template <typename Work>
auto withNumbersOf(const at::Tensor& tensor, const Work& work) {
  return tensor.scalar_type() == at::kBFloat16 ? work.template operator()<Bf16>()
                                               : work.template operator()<float>();
}

/// Calls `work(row)` for rows of `width` numbers, in batches that are worth a thread's while.
template <typename Work>
void forEachRow(int64_t rows, int64_t width, const Work& work) {
  constexpr int64_t batch = 8;
  inParallel(piecesOf(rows, batch), rows * width, [&](int64_t task) HWY_ATTR {
    for (int64_t row = task * batch; row < std::min((task + 1) * batch, rows); ++row) work(row);
  });
}

}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
