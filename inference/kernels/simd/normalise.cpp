#include <cmath>

#include <ATen/ops/empty_like.h>

#include "inference/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "inference/kernels/simd/normalise.cpp"
#include <hwy/foreach_target.h>
// Compiled once for each instruction set from here on.
#include "inference/kernels/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {
namespace {

template <typename Number>
void normaliseRow(const Number* x, int64_t width, const float* gain, const float* bias, float epsilon,
                  Number* y) {
  auto sum = all(0);
  for (int64_t i = 0; i < width; i += lanes) sum = hn::Add(sum, load(x + i, width - i));
  const auto mean = hn::Div(hn::SumOfLanes(Floats(), sum), all(static_cast<float>(width)));
  auto squares = all(0);
  for (int64_t i = 0; i < width; i += lanes) {
    const auto centred =
        hn::IfThenElseZero(hn::FirstN(Floats(), width - i), hn::Sub(load(x + i, width - i), mean));
    squares = hn::MulAdd(centred, centred, squares);
  }
  const auto scale =
      all(1 / std::sqrt(hn::ReduceSum(Floats(), squares) / static_cast<float>(width) + epsilon));
  for (int64_t i = 0; i < width; i += lanes) {
    const auto standard = hn::Mul(hn::Sub(load(x + i, width - i), mean), scale);
    store(hn::MulAdd(standard, load(gain + i, width - i), load(bias + i, width - i)), y + i, width - i);
  }
}

void normaliseRows(const at::Tensor& x, const float* gain, const float* bias, float epsilon,
                   const at::Tensor& y) {
  const int64_t width = x.size(-1);
  withNumbersOf(x, [&]<typename Number>() HWY_ATTR {
    forEachRow(x.numel() / width, width,
               [=, from = dataOf<Number>(x), to = dataOf<Number>(y)](int64_t row) HWY_ATTR {
                 normaliseRow(from + row * width, width, gain, bias, epsilon, to + row * width);
               });
  });
}

}  // namespace
}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radask::kernels {

HWY_EXPORT(normaliseRows);

at::Tensor normalise(const at::Tensor& x, const at::Tensor& gain, const at::Tensor& bias, double epsilon) {
  const auto rows = x.contiguous();
  auto y = at::empty_like(rows);
  HWY_DYNAMIC_DISPATCH(normaliseRows)(rows, gain.contiguous().const_data_ptr<float>(),
                                      bias.contiguous().const_data_ptr<float>(), static_cast<float>(epsilon),
                                      y);
  return y;
}

}  // namespace radask::kernels
#endif
