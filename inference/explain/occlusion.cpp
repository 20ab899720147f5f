#include "inference/explain/occlusion.h"

#include <ATen/ops/zeros.h>

#include "inference/explain/hiding.h"

namespace radask {

at::Tensor occlusionMap(const Picture& square, const std::function<at::Tensor(const Picture&)>& logitsOf,
                        const Score& score) {
  constexpr int side = 8;
  constexpr int cellsHidden = 2;
  const auto whole = score(logitsOf(square)).item<double>();
  const auto falls = at::zeros({side, side});
  const auto counts = at::zeros({side, side});
  for (int row = 0; row + cellsHidden <= side; ++row) {
    for (int column = 0; column + cellsHidden <= side; ++column) {
      const auto isHidden = [&](double x, double y) {
        return x * side >= column && x * side < column + cellsHidden && y * side >= row &&
               y * side < row + cellsHidden;
      };
      const auto part = [&](const at::Tensor& grid) {
        return grid.narrow(0, row, cellsHidden).narrow(1, column, cellsHidden);
      };
      part(falls).add_(whole - score(logitsOf(withHidden(square, isHidden))).item<double>());
      part(counts).add_(1);
    }
  }
  return scaledToPeak(falls.div(counts));
}

}  // namespace radask
