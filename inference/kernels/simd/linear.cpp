#include <ATen/ops/empty.h>

#include "inference/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "inference/kernels/simd/linear.cpp"
#include <hwy/foreach_target.h>
// Compiled once for each instruction set from here on.
#include "inference/kernels/simd/activations.h"
#include "inference/kernels/simd/rounding.h"
#include "inference/kernels/simd/tile.h"

HWY_BEFORE_NAMESPACE();
namespace radask::kernels::HWY_NAMESPACE {
namespace {

/// A layer's weights as panels, and what each of its outputs needs afterwards.
struct Layer {
  template <typename Number>
  Layer(const Columns<Number>& columns, const at::Tensor& biases)
      : outputs(columns.count),
        depth(columns.depth()),
        panels(at::empty({columns.panels(), columns.panelSize()}, at::kInt)),
        bias(inWholePanels(biases)) {
    inParallel(columns.panels(), panels.numel(), [&, words = dataOf<Word>(panels)](int64_t panel) HWY_ATTR {
      columns.pack(panel, words + panel * columns.panelSize());
    });
  }

  static std::vector<float> inWholePanels(const at::Tensor& values) {
    std::vector<float> padded(roundedUp(values.size(0), panelWidth));
    std::copy_n(dataOf<float>(values), values.size(0), padded.begin());
    return padded;
  }

  int64_t outputs, depth;
  at::Tensor panels;
  std::vector<float> bias;
  std::vector<float> steps, offsets;  // in 8 bits only: see RoundedWeights
};

/// One call of a layer. `Factor` is `Number`, or a byte with a step for each row.
template <typename Number, typename Factor>
struct Product {
  /// From a tile's sums to the outputs from `start` on, of the rows from `first` on.
  template <Activation Kind>
  HWY_INLINE void finish(const float* sums, int64_t first, int64_t start, int64_t width) const {
    const int64_t rows = std::min(tileRows, x.count - first);
    const int64_t stride = layer.outputs;
    const auto* added = residual;
    auto* target = y;
    for (int64_t i = 0; i < width; i += lanes) {
      constexpr bool isRounded = !std::is_same_v<Factor, Number>;
      const auto bias = load(&layer.bias[start + i]);
      const auto steps = isRounded ? load(&layer.steps[start + i]) : bias;
      const auto offsets = isRounded ? load(&layer.offsets[start + i]) : bias;
      for (int64_t row = 0; row < rows; ++row) {
        auto value = load(sums + row * panelWidth + i);
        if constexpr (isRounded) {
          value = hn::Sub(hn::ConvertTo(Floats(), hn::BitCast(Sums(), value)), offsets);
          value = hn::MulAdd(value, hn::Mul(steps, all(tokenSteps[first + row])), bias);
        } else {
          value = hn::Add(value, bias);
        }
        value = activate<Kind>(value);
        const int64_t cell = (first + row) * stride + start + i;
        store(added ? hn::Add(value, load(added + cell, width - i)) : value, target + cell, width - i);
      }
    }
  }

  /// The tiles from `begin` to `end`, in a block that ends at `blockEnd`.
  template <Activation Kind>
  void multiplyPanel(int64_t panel, int64_t begin, int64_t end, int64_t blockEnd) const {
    const int64_t panelSize = layer.depth * panelWidth;
    const auto* words = panels + panel * panelSize;
    const int64_t start = panel * panelWidth;
    const int64_t width = std::min(panelWidth, layer.outputs - start);
    const auto* next = start + panelWidth < layer.outputs ? words + panelSize : words;
    for (int64_t tile = begin; tile < end; ++tile) {
      const int64_t first = tile * tileRows;
      for (int64_t row = first; row < std::min(first + tileRows, x.count); ++row) {
        for (int64_t i = 0; i < width; i += 64 / sizeof(Number)) {
          __builtin_prefetch(y + row * layer.outputs + start + i);
          if (residual) __builtin_prefetch(residual + row * layer.outputs + start + i);
        }
      }
      // A block's last tiles each fetch a part of the next panel from memory.
      const int64_t part = blockEnd - tile - 1;
      HWY_ALIGN float sums[tileRows * panelWidth];
      multiplyTile(x.from(first), words, layer.depth, sums, panelWidth,
                   part < tileVectors ? next + part * layer.depth * lanes : words);
      width == panelWidth ? finish<Kind>(sums, first, start, panelWidth)
                          : finish<Kind>(sums, first, start, width);
    }
  }

  /// Many rows are cut into blocks that stay in a core's cache, as many for each thread. Few rows are shared,
  /// and each thread reads other weights. A task is a few of a block's tiles with one panel.
  void run(Activation activation) const {
    constexpr int64_t blockBytes = 512 * 1024L;
    constexpr int64_t tilesPerTask = 8;
    const int64_t tiles = piecesOf(x.count, tileRows);
    const int64_t fitting = piecesOf(x.count * layer.depth * int64_t{sizeof(Word)}, blockBytes);
    const int64_t blocks =
        std::clamp<int64_t>(tiles / tilesPerTask, 1, roundedUp(fitting, omp_get_max_threads()));
    const int64_t pieces = piecesOf(piecesOf(tiles, blocks), tilesPerTask);
    const int64_t count = layer.panels.size(0);
    using enum Activation;
    const auto work = std::array{&Product::multiplyPanel<None>, &Product::multiplyPanel<Gelu>,
                                 &Product::multiplyPanel<QuickGelu>,
                                 &Product::multiplyPanel<Tanh>}[std::to_underlying(activation)];
    inParallel(blocks * count * pieces, layer.panels.numel(), [&](int64_t task) {
      const int64_t block = task / pieces / count;
      const auto edge = [&](int64_t piece) { return (block * pieces + piece) * tiles / (blocks * pieces); };
      (this->*work)(task / pieces % count, edge(task % pieces), edge(task % pieces + 1), edge(pieces));
    });
  }

  const Layer& layer;
  Rows<Factor> x;
  const float* tokenSteps;
  const Number* residual;
  Number* y;
  const Word* panels = dataOf<Word>(layer.panels);
};

template <typename Number>
void runInInt8(const Layer& layer, const at::Tensor& x, Activation activation, const Number* residual,
               Number* y) {
  thread_local Scratch<std::uint8_t> byteRoom;
  thread_local Scratch<float> stepRoom;
  const int64_t width = x.size(-1);
  const int64_t rows = x.numel() / width;
  const int64_t stride = roundedUp(width, runLength);
  auto* bytes = byteRoom(rows * stride);
  auto* steps = stepRoom(rows);
  forEachRow(rows, width, [=, tokens = dataOf<Number>(x)](int64_t row) HWY_ATTR {
    steps[row] = roundToken(tokens + row * width, width, bytes + row * stride);
  });
  Product<Number, std::uint8_t>{layer, {bytes, rows, stride}, steps, residual, y}.run(activation);
}

PackedLinear callable(Layer layer) {
  return [layer = std::move(layer)](const at::Tensor& x, Activation activation,
                                    const at::Tensor& residual) HWY_ATTR {
    auto sizes = x.sizes().vec();
    sizes.back() = layer.outputs;
    auto y = at::empty(sizes, x.options());
    const auto added = residual.defined() ? residual.to(x.dtype()).expand(sizes).contiguous() : residual;
    withNumbersOf(x, [&]<typename Number>() HWY_ATTR {
      if (!layer.steps.empty())
        return runInInt8(layer, x.contiguous(), activation, dataOf<Number>(added), dataOf<Number>(y));
      const auto rows = inWholeWords(x);
      Product<Number, Number>{layer,
                              {dataOf<Number>(rows), rows.numel() / rows.size(-1), rows.size(-1)},
                              nullptr,
                              dataOf<Number>(added),
                              dataOf<Number>(y)}
          .run(activation);
    });
    return y;
  };
}

PackedLinear packAsItIs(const at::Tensor& weight, const at::Tensor& bias) {
  return withNumbersOf(weight, [&]<typename Number>() HWY_ATTR {
    return callable({Columns<Number>{dataOf<Number>(weight), weight.size(0), weight.size(1), weight.stride(0),
                                     weight.stride(1)},
                     bias});
  });
}

PackedLinear packRounded(const at::Tensor& weight, const at::Tensor& bias) {
  const int64_t outputs = weight.size(0);
  const int64_t inputs = weight.size(1);
  const auto bytes = at::empty({outputs, roundedUp(inputs, runLength)}, at::kChar);
  const auto steps = at::empty({outputs});
  const auto offsets = at::empty({outputs});
  forEachRow(outputs, inputs, [&](int64_t row) HWY_ATTR {
    const auto [step, offset] = roundWeights(dataOf<float>(weight) + row * inputs, inputs,
                                             dataOf<std::int8_t>(bytes) + row * bytes.size(1));
    dataOf<float>(steps)[row] = step;
    dataOf<float>(offsets)[row] = offset;
  });
  Layer layer(Columns<std::int8_t>{dataOf<std::int8_t>(bytes), outputs, bytes.size(1), bytes.size(1), 1},
              bias);
  layer.steps = Layer::inWholePanels(steps);
  layer.offsets = Layer::inWholePanels(offsets);
  return callable(std::move(layer));
}

}  // namespace
}  // namespace radask::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radask::kernels {

HWY_EXPORT(packAsItIs);
HWY_EXPORT(packRounded);

PackedLinear pack(const at::Tensor& weight, const at::Tensor& bias) {
  return HWY_DYNAMIC_DISPATCH(packAsItIs)(weight.stride(0) == 1 ? weight : weight.contiguous(), bias);
}

PackedLinear packInInt8(const at::Tensor& weight, const at::Tensor& bias) {
  return HWY_DYNAMIC_DISPATCH(packRounded)(weight.to(at::kFloat).contiguous(), bias);
}

}  // namespace radask::kernels
#endif
