#if defined(RADASK_SIMD_ACTIVATIONS) == defined(HWY_TARGET_TOGGLE)
#ifdef RADASK_SIMD_ACTIVATIONS
#undef RADASK_SIMD_ACTIVATIONS
#else
#define RADASK_SIMD_ACTIVATIONS
#endif

#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>

#include "inference/kernels/kernels.h"
#include "inference/kernels/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {

/// x Φ(x), with the normal distribution's tail from Abramowitz and Stegun's formula 26.2.17 (error below
/// 1e-7).
HWY_INLINE Vector gelu(Vector x) {
  const auto size = hn::Abs(x);
  const auto t = hn::Div(all(1), hn::MulAdd(size, all(0.2316419F), all(1)));
  constexpr float density = 0.39894228F;  // at 0
  auto series = all(density * 1.330274429F);
#pragma GCC unroll 4
  for (const float term : {-1.821255978F, 1.781477937F, -0.356563782F, 0.319381530F})
    series = hn::MulAdd(series, t, all(density * term));
  const auto tail =
      hn::Mul(hn::Mul(series, t), hn::FastExpMinusOrZero(Floats(), hn::Mul(hn::Mul(x, x), all(-0.5F))));
  return hn::NegMulAdd(size, tail, hn::ZeroIfNegative(x));
}

/// x sigmoid(1.702 x)
HWY_INLINE Vector quickGelu(Vector x) {
  const auto size = hn::Abs(x);
  const auto odds = hn::FastExpMinusOrZero(Floats(), hn::Mul(size, all(-1.702F)));
  return hn::NegMulAdd(size, hn::Div(odds, hn::Add(odds, all(1))), hn::ZeroIfNegative(x));
}

template <Activation Kind>
HWY_INLINE Vector activate(Vector x) {
  if (Kind == Activation::Gelu) return gelu(x);
  if (Kind == Activation::QuickGelu) return quickGelu(x);
  return Kind == Activation::Tanh ? hn::Tanh(Floats(), x) : x;
}

}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
