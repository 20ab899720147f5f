// The one matrix product behind every kernel: a few rows times a panel of columns, summed in registers.
#if defined(RADASK_SIMD_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef RADASK_SIMD_TILE
#undef RADASK_SIMD_TILE
#else
#define RADASK_SIMD_TILE
#endif

#include <ATen/ops/constant_pad_nd.h>
#include <hwy/aligned_allocator.h>

#include "inference/kernels/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {

/// What one lane multiplies in one instruction: a float, two bf16 or four bytes.
using Word = std::uint32_t;
using Words = hn::Repartition<Word, Floats>;
using Sums = hn::Repartition<std::int32_t, Floats>;

template <typename Number>
inline constexpr int64_t perWord = sizeof(Word) / sizeof(Number);

inline constexpr int64_t tileRows = 6;
inline constexpr int64_t tileVectors = HWY_REGISTERS >= 32 ? 4 : 2;
/// A panel holds so many columns of the right-hand matrix: their first words, then their second, and so on.
inline constexpr int64_t panelWidth = tileVectors * lanes;

/// As x86 without VNNI does with products of bytes. Weights are then rounded so that this cannot overflow.
inline constexpr bool sumsPairsIn16Bits = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL;

/// sums + left · right in each lane. Bytes are unsigned on the left and signed on the right, and their sums
/// are integers.
template <typename Number>
HWY_INLINE Vector multiplyAdd(hn::Vec<Words> left, hn::Vec<Words> right, Vector sums) {
  const hn::Repartition<Number, Floats> numbers;
  const auto a = hn::BitCast(numbers, left);
  if constexpr (std::is_same_v<Number, float>) {
    return hn::MulAdd(a, hn::BitCast(numbers, right), sums);
  } else if constexpr (std::is_same_v<Number, Bf16>) {
    auto odd = hn::Zero(Floats());
    const auto even = hn::ReorderWidenMulAccumulate(Floats(), a, hn::BitCast(numbers, right), sums, odd);
    return hn::RearrangeToOddPlusEven(even, odd);
  } else {
    const auto b = hn::BitCast(hn::Repartition<std::int8_t, Floats>(), right);
    if constexpr (!sumsPairsIn16Bits) {
      return hn::BitCast(Floats(), hn::SumOfMulQuadAccumulate(Sums(), a, b, hn::BitCast(Sums(), sums)));
    }
    const hn::Repartition<std::int16_t, Floats> pairs;
    const auto fours =
        hn::WidenMulPairwiseAdd(Sums(), hn::SatWidenMulPairwiseAdd(pairs, a, b), hn::Set(pairs, 1));
    return hn::BitCast(Floats(), hn::Add(hn::BitCast(Sums(), sums), fours));
  }
}

/// Rows of the left-hand matrix. Each can be read to the end of its last word.
template <typename Number>
struct Rows {
  const Number* first;
  int64_t count, stride;

  [[nodiscard]] Rows from(int64_t row) const { return {first + row * stride, count - row, stride}; }
};

/// Writes the first `tileRows` of `rows` times `panel` to `result`, repeating the last row if there are
/// fewer. Meanwhile it fetches `depth` cache lines from `ahead`.
template <typename Number>
HWY_NOINLINE void multiplyTile(Rows<Number> rows, const Word* panel, int64_t depth, float* result,
                               int64_t resultStride, const Word* ahead) {
  const Number* left[tileRows];
  Vector sums[tileRows][tileVectors];
#pragma GCC unroll 8
  for (int64_t row = 0; row < tileRows; ++row) {
    left[row] = rows.first + std::min(row, rows.count - 1) * rows.stride;
#pragma GCC unroll 4
    for (auto& sum : sums[row]) sum = hn::Zero(Floats());
  }
  for (int64_t step = 0; step < depth; ++step, panel += panelWidth) {
    __builtin_prefetch(ahead + step * lanes, /*forWriting=*/0, /*secondLevel=*/2);
#pragma GCC unroll 8
    for (int64_t row = 0; row < tileRows; ++row) {
      Word word = 0;
      hwy::CopyBytes<sizeof(Word)>(left[row] + step * perWord<Number>, &word);
#pragma GCC unroll 4
      for (int64_t vector = 0; vector < tileVectors; ++vector) {
        sums[row][vector] = multiplyAdd<Number>(hn::Set(Words(), word),
                                                hn::Load(Words(), panel + vector * lanes), sums[row][vector]);
      }
    }
  }
#pragma GCC unroll 8
  for (int64_t row = 0; row < tileRows; ++row) {
#pragma GCC unroll 4
    for (int64_t vector = 0; vector < tileVectors; ++vector)
      hn::StoreU(sums[row][vector], Floats(), result + row * resultStride + vector * lanes);
  }
}

/// The right-hand matrix, whose rows or whose columns are contiguous.
template <typename Number>
struct Columns {
  const Number* first;
  int64_t count, length;
  int64_t stride, step;  // from one column to the next, and down a column

  [[nodiscard]] int64_t panels() const { return piecesOf(count, panelWidth); }
  [[nodiscard]] int64_t depth() const { return piecesOf(length, perWord<Number>); }
  [[nodiscard]] int64_t panelSize() const { return depth() * panelWidth; }

  /// Lays one panel out in `words`, with zeros past the matrix's edges.
  void pack(int64_t panel, Word* words) const {
    constexpr int64_t together = perWord<Number>;
    const Number* source = first + panel * panelWidth * stride;
    const int64_t width = std::min(panelWidth, count - panel * panelWidth);
    const int64_t whole = length / together;
    if (width < panelWidth || whole < depth()) std::fill_n(words, panelSize(), 0);
    int64_t packed = 0;  // of each column
    if (step == 1) {
      const int64_t squares = whole / lanes;
      for (int64_t column = 0; column < width; column += lanes) {
        for (int64_t square = 0; square < squares; ++square) {
          transpose(source + column * stride + square * lanes * together, width - column,
                    words + square * lanes * panelWidth + column);
        }
      }
      packed = squares * lanes * together;
    } else if (width == panelWidth) {
      for (; packed + together <= length; packed += together)
        interleave(source + packed * step, words + packed / together * panelWidth);
    }
    for (; packed < length; ++packed) {
      auto* target = reinterpret_cast<Number*>(words + packed / together * panelWidth) + packed % together;
      for (int64_t column = 0; column < width; ++column)
        hwy::CopySameSize(source + column * stride + packed * step, target + column * together);
    }
  }

  /// Takes a vector of words from each of as many contiguous columns as there are lanes, or `left`.
  void transpose(const Number* columns, int64_t left, Word* words) const {
    std::array<hn::Vec<Words>, lanes> square;
#pragma GCC unroll 16
    for (int64_t i = 0; i < lanes; ++i) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(columns + i * stride);
      square[i] = i < left ? hn::BitCast(Words(), hn::LoadU(hn::Repartition<std::uint8_t, Words>(), bytes))
                           : hn::Zero(Words());
    }
#pragma GCC unroll 4
    for (int64_t shuffled = 1; shuffled < lanes; shuffled *= 2) {
      const auto before = square;
#pragma GCC unroll 8
      for (int64_t i = 0; i < lanes / 2; ++i) {
        square[2 * i] = hn::InterleaveWholeLower(Words(), before[i], before[i + lanes / 2]);
        square[2 * i + 1] = hn::InterleaveWholeUpper(Words(), before[i], before[i + lanes / 2]);
      }
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < lanes; ++i) hn::Store(square[i], Words(), words + i * panelWidth);
  }

  /// Makes one word for each column of a panel, from contiguous rows.
  void interleave(const Number* rows, Word* words) const {
    using Bits = hwy::MakeUnsigned<Number>;
    for (int64_t column = 0; column < panelWidth; column += lanes) {
      auto joined = hn::Zero(Words());
      for (int64_t row = 0; row < perWord<Number>; ++row) {
        const auto bits =
            hn::LoadU(hn::Rebind<Bits, Words>(), reinterpret_cast<const Bits*>(rows + row * step + column));
        if constexpr (perWord<Number> == 1) {
          joined = bits;
        } else {
          joined = hn::Or(joined, hn::ShiftLeftSame(hn::PromoteTo(Words(), bits),
                                                    static_cast<int>(8 * sizeof(Number) * row)));
        }
      }
      hn::Store(joined, Words(), words + column);
    }
  }
};

/// Aligned room that only grows, for a thread to reuse.
template <typename Number>
class Scratch {
 public:
  Number* operator()(int64_t count) {
    if (std::ssize(room_) < count) room_.resize(count);
    return room_.data();
  }

 private:
  hwy::AlignedVector<Number> room_;
};

/// `x` [..., K] with contiguous rows of whole words.
inline at::Tensor inWholeWords(const at::Tensor& x) {
  const bool endsInHalfAWord = x.size(-1) * x.element_size() % sizeof(Word) != 0;
  return endsInHalfAWord ? at::constant_pad_nd(x, {0, 1}).contiguous() : x.contiguous();
}

}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
