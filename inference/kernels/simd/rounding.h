// Rounding to 8 bits: weights once, and tokens at each product.
#if defined(RADASK_SIMD_ROUNDING) == defined(HWY_TARGET_TOGGLE)
#ifdef RADASK_SIMD_ROUNDING
#undef RADASK_SIMD_ROUNDING
#else
#define RADASK_SIMD_ROUNDING
#endif

#include <numeric>
#include <span>

#include "inference/kernels/simd/tile.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {

/// Rows are rounded in runs of so many numbers, and filled up with zeros.
inline constexpr int64_t runLength = 128;

/// Any pattern will do that is unlike the rows of a Hadamard matrix, which would gather a run's mean in one
/// place.
inline constexpr auto signs = [] {
  std::array<float, runLength> pattern{};
  for (unsigned state = 1; auto& sign : pattern) sign = (state *= 747796405U) >> 31U == 0 ? 1 : -1;
  return pattern;
}();

/// Mixes each run by a Hadamard matrix, as QuaRot does (Ashkboos et al., 2024). Trained encoders have a few
/// huge channels, which would leave the others only a level or two. Mixing both factors multiplies their
/// product by `runLength`, and changes nothing else.
template <typename Number>
std::span<float> spreadOut(const Number* x, int64_t width) {
  thread_local Scratch<float> room;
  const std::span mixed(room(roundedUp(width, runLength)), roundedUp(width, runLength));
  constexpr int64_t vectors = runLength / lanes;
  const auto places = hn::Iota(Sums(), 0);
  for (int64_t start = 0; start < width; start += runLength) {
    Vector run[vectors];
#pragma GCC unroll 32
    for (int64_t i = 0; i < vectors; ++i) {
      const int64_t first = start + i * lanes;
      auto values = first < width ? hn::Mul(load(x + first, width - first), load(&signs[i * lanes])) : all(0);
#pragma GCC unroll 4
      for (int apart = 1; apart < lanes; apart *= 2) {
        const auto bit = hn::Set(Sums(), apart);
        const auto partners =
            hn::TableLookupLanes(values, hn::IndicesFromVec(Floats(), hn::Xor(places, bit)));
        const auto isSecond = hn::RebindMask(Floats(), hn::TestBit(places, bit));
        values = hn::MulAdd(values, hn::IfThenElse(isSecond, all(-1), all(1)), partners);
      }
      run[i] = values;
    }
#pragma GCC unroll 8
    for (int64_t apart = 1; apart < vectors; apart *= 2) {
#pragma GCC unroll 32
      for (int64_t i = 0; i < vectors; ++i) {
        if ((i & apart) != 0) continue;
        const auto sum = hn::Add(run[i], run[i + apart]);
        run[i + apart] = hn::Sub(run[i], run[i + apart]);
        run[i] = sum;
      }
    }
#pragma GCC unroll 32
    for (int64_t i = 0; i < vectors; ++i) store(run[i], &mixed[start + i * lanes]);
  }
  return mixed;
}

/// The step at which the largest `size` among `values` comes to 127.
HWY_INLINE float stepFor(std::span<const float> values, const auto& size) {
  auto largest = all(1e-30F);
  for (std::size_t i = 0; i < values.size(); i += 2 * lanes)
    largest = hn::Max(largest, hn::Max(size(load(&values[i])), size(load(&values[i + lanes]))));
  return hn::ReduceMax(Floats(), largest) / 127;
}

template <typename Byte>
HWY_INLINE void roundTo(Byte* bytes, std::span<const float> values, float step, float zero) {
  const hn::Repartition<std::int16_t, Floats> shorts;
  const hn::Repartition<Byte, Floats> narrow;
  for (std::size_t i = 0; i < values.size(); i += 4 * lanes) {
    const auto level = [&](int part) HWY_ATTR {
      return hn::NearestInt(hn::MulAdd(load(&values[i + part * lanes]), all(1 / step), all(zero)));
    };
    hn::StoreU(hn::OrderedDemote2To(narrow, hn::OrderedDemote2To(shorts, level(0), level(1)),
                                    hn::OrderedDemote2To(shorts, level(2), level(3))),
               narrow, bytes + i);
  }
}

/// Instructions take a token's bytes unsigned, so this one stands for zero.
inline constexpr float tokenZero = 128;

/// Returns the step from one level to the next.
template <typename Number>
float roundToken(const Number* x, int64_t width, std::uint8_t* bytes) {
  const auto mixed = spreadOut(x, width);
  const float step = stepFor(mixed, [](Vector values) HWY_ATTR { return hn::Abs(values); });
  roundTo(bytes, mixed, step, tokenZero);
  return step;
}

/// One output's product is (the sum over bytes − offset) × step × the token's step.
struct RoundedWeights {
  float step, offset;
};

inline RoundedWeights roundWeights(const float* weights, int64_t width, std::int8_t* bytes) {
  const auto mixed = spreadOut(weights, width);
  const float step = stepFor(mixed, [](Vector values) HWY_ATTR {
    if constexpr (!sumsPairsIn16Bits) return hn::Abs(values);
    // No two neighbours may add up to over 128.
    return hn::Max(hn::Abs(values), hn::Abs(hn::Add(values, hn::Reverse2(Floats(), values))));
  });
  roundTo(bytes, mixed, step, 0);
  return {step / runLength, tokenZero * static_cast<float>(std::reduce(bytes, bytes + mixed.size(), 0))};
}

}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
