#include <ATen/ops/empty.h>

#include "inference/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "inference/kernels/simd/multiply.cpp"
#include <hwy/foreach_target.h>
// Compiled once for each instruction set from here on.
#include "inference/kernels/simd/tile.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {
namespace {

void multiplyAll(const at::Tensor& unpadded, const at::Tensor& right, const at::Tensor& result) {
  const auto left = inWholeWords(unpadded);
  const int64_t rows = left.size(1);
  const int64_t columns = right.size(2);
  const int64_t panels = piecesOf(columns, panelWidth);
  withNumbersOf(left, [&]<typename Number>() HWY_ATTR {
    inParallel(left.size(0) * panels, right.numel(), [&](int64_t task) HWY_ATTR {
      thread_local Scratch<Word> room;
      const int64_t sample = task / panels;
      const int64_t start = task % panels * panelWidth;
      const int64_t width = std::min(panelWidth, columns - start);
      const Rows<Number> factors{dataOf<Number>(left) + sample * rows * left.size(2), rows, left.size(2)};
      const Columns<Number> others{dataOf<Number>(right) + sample * right.stride(0), columns, right.size(1),
                                   right.stride(2), right.stride(1)};
      auto* panel = room(others.panelSize());
      others.pack(task % panels, panel);
      auto* target = dataOf<Number>(result) + sample * rows * columns + start;
      for (int64_t first = 0; first < rows; first += tileRows) {
        HWY_ALIGN float sums[tileRows][panelWidth];
        multiplyTile(factors.from(first), panel, others.depth(), sums[0], panelWidth, panel);
        for (int64_t row = first; row < std::min(first + tileRows, rows); ++row) {
          for (int64_t i = 0; i < width; i += lanes)
            store(load(sums[row - first] + i), target + row * columns + i, width - i);
        }
      }
    });
  });
}

bool hasBf16() { return HWY_NATIVE_DOT_BF16; }

}  // namespace
}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radask::kernels {

HWY_EXPORT(multiplyAll);
HWY_EXPORT(hasBf16);

bool supports(at::ScalarType type) { return type == at::kFloat || type == at::kBFloat16; }

bool hasNativeBf16() { return HWY_DYNAMIC_DISPATCH(hasBf16)(); }

at::Tensor multiply(const at::Tensor& left, const at::Tensor& right) {
  auto result = at::empty({left.size(0), left.size(1), right.size(2)}, left.options());
  HWY_DYNAMIC_DISPATCH(multiplyAll)(
      left, right.stride(1) == 1 || right.stride(2) == 1 ? right : right.contiguous(), result);
  return result;
}

}  // namespace radask::kernels
#endif
