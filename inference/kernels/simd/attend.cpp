#include <cmath>
#include <limits>

#include <ATen/ops/empty.h>

#include "inference/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "inference/kernels/simd/attend.cpp"
#include <hwy/foreach_target.h>
// Compiled once for each instruction set from here on.
#include <hwy/contrib/math/fast_math-inl.h>

#include "inference/kernels/simd/tile.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {
namespace {

/// Turns scaled and offset `scores` into unnormalised weights, and returns their sum.
template <typename Number>
float weigh(float* scores, const float* offsets, int64_t count, float scale, Number* weights) {
  auto highest = all(std::numeric_limits<float>::lowest());
  for (int64_t i = 0; i < count; i += lanes) {
    const auto score = hn::MulAdd(load(scores + i), all(scale), load(offsets + i));
    store(score, scores + i);
    highest = hn::Max(highest, score);
  }
  highest = hn::MaxOfLanes(Floats(), highest);
  auto sum = all(0);
  for (int64_t i = 0; i < count; i += lanes) {
    const auto weight = hn::FastExpMinusOrZero(Floats(), hn::Sub(load(scores + i), highest));
    store(weight, weights + i);
    sum = hn::Add(sum, weight);
  }
  return hn::ReduceSum(Floats(), sum);
}

/// One head of one sample. Its keys and values stay in the second cache, and a tile's scores in the first.
template <typename Number>
void attendInHead(Rows<Number> queries, Columns<Number> keys, Columns<Number> values, const Number* mask,
                  Number* result, int64_t resultStride) {
  thread_local Scratch<Word> wordRoom;
  thread_local Scratch<float> floatRoom;
  thread_local Scratch<Number> weightRoom;
  const int64_t span = keys.panels() * panelWidth;
  const int64_t weighed = roundedUp(keys.count, lanes);
  auto* keyPanels = wordRoom(keys.panels() * keys.panelSize() + values.panels() * values.panelSize());
  auto* valuePanels = keyPanels + keys.panels() * keys.panelSize();
  auto* offsets = floatRoom((1 + tileRows) * span);
  auto* scores = offsets + span;
  auto* weights = weightRoom(tileRows * span);

  for (int64_t panel = 0; panel < keys.panels(); ++panel)
    keys.pack(panel, keyPanels + panel * keys.panelSize());
  for (int64_t panel = 0; panel < values.panels(); ++panel)
    values.pack(panel, valuePanels + panel * values.panelSize());
  for (int64_t i = 0; i < keys.count; i += lanes)
    store(mask ? load(mask + i, keys.count - i) : all(0), offsets + i);
  std::fill(offsets + keys.count, offsets + span, std::numeric_limits<float>::lowest());

  const float scale = 1 / std::sqrt(static_cast<float>(keys.length));
  for (int64_t first = 0; first < queries.count; first += tileRows) {
    const int64_t rows = std::min(tileRows, queries.count - first);
    for (int64_t panel = 0; panel < keys.panels(); ++panel) {
      const auto* words = keyPanels + panel * keys.panelSize();
      multiplyTile(queries.from(first), words, keys.depth(), scores + panel * panelWidth, span, words);
    }
    float sums[tileRows];
    for (int64_t row = 0; row < rows; ++row)
      sums[row] = weigh(scores + row * span, offsets, weighed, scale, weights + row * span);
    for (int64_t panel = 0; panel < values.panels(); ++panel) {
      HWY_ALIGN float mixed[tileRows][panelWidth];
      const auto* words = valuePanels + panel * values.panelSize();
      multiplyTile(Rows<Number>{weights, rows, span}, words, values.depth(), mixed[0], panelWidth, words);
      const int64_t width = std::min(panelWidth, values.count - panel * panelWidth);
      for (int64_t row = 0; row < rows; ++row) {
        auto* target = result + (first + row) * resultStride + panel * panelWidth;
        for (int64_t i = 0; i < width; i += lanes)
          store(hn::Mul(load(mixed[row] + i), all(1 / sums[row])), target + i, width - i);
      }
    }
  }
}

void attendInAll(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                 const at::Tensor& mask, int64_t heads, const at::Tensor& result) {
  const int64_t queries = query.size(1);
  const int64_t keys = key.size(1);
  const int64_t width = query.size(2) / heads;
  // Where heads are too few to share out evenly, each is cut into blocks of queries.
  constexpr int64_t fewestQueries = 16 * tileRows;
  const int64_t wholeHeads = query.size(0) * heads;
  const int64_t blocks =
      std::clamp<int64_t>(queries / fewestQueries, 1, piecesOf(6L * omp_get_max_threads(), wholeHeads));
  const int64_t blockSize = roundedUp(piecesOf(queries, blocks), tileRows);
  withNumbersOf(query, [&]<typename Number>() HWY_ATTR {
    inParallel(wholeHeads * blocks, query.numel() * keys, [&](int64_t task) HWY_ATTR {
      const int64_t sample = task / blocks / heads;
      const int64_t first = task % blocks * blockSize;
      if (first >= queries) return;
      const auto cell = [&](const at::Tensor& tensor, int64_t row) {
        return dataOf<Number>(tensor) + sample * tensor.stride(0) + row * tensor.stride(1) +
               task / blocks % heads * width;
      };
      attendInHead<Number>({cell(query, first), std::min(blockSize, queries - first), query.stride(1)},
                           {cell(key, 0), keys, width, key.stride(1), 1},
                           {cell(value, 0), width, keys, 1, value.stride(1)},
                           mask.defined() ? dataOf<Number>(mask) + sample * keys : nullptr,
                           cell(result, first), result.stride(1));
    });
  });
}

}  // namespace
}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radask::kernels {

HWY_EXPORT(attendInAll);

at::Tensor attend(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                  const at::Tensor& mask, std::int64_t heads) {
  auto result = at::empty(query.sizes(), query.options());
  HWY_DYNAMIC_DISPATCH(attendInAll)(
      query, key, value, mask.defined() ? mask.to(query.dtype()).contiguous() : mask, heads, result);
  return result;
}

}  // namespace radask::kernels
#endif
