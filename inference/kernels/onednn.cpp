#include <cmath>
#include <map>

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <omp.h>
#include <oneapi/dnnl/dnnl.hpp>

#include "inference/kernels/kernels.h"

namespace radask::kernels {
namespace {

using Layout = dnnl::memory::desc;
using Tag = dnnl::memory::format_tag;
using Type = dnnl::memory::data_type;
using std::int64_t;

const dnnl::engine& cpu() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

dnnl::stream& stream() {
  thread_local dnnl::stream stream(cpu());
  return stream;
}

Type typeOf(at::ScalarType type) { return type == at::kBFloat16 ? Type::bf16 : Type::f32; }

dnnl::memory over(const Layout& layout, void* data) { return {layout, cpu(), data}; }

/// A matrix product with its bias, activation and residual, compiled for one shape.
struct Product {
  struct Shape {
    int64_t rows, inputs, outputs;
    Type type;
    Activation activation;
    bool hasResidual;
    auto operator<=>(const Shape&) const = default;
  };

  Product(const Shape& shape, const Layout& weight)
      : input({shape.rows, shape.inputs}, shape.type, Tag::ab),
        output({shape.rows, shape.outputs}, shape.type, Tag::ab) {
    dnnl::post_ops steps;
    using enum dnnl::algorithm;
    if (shape.activation == Activation::Gelu) steps.append_eltwise(eltwise_gelu_erf, 0, 0);
    if (shape.activation == Activation::QuickGelu) steps.append_eltwise(eltwise_swish, 1.702F, 0);
    if (shape.activation == Activation::Tanh) steps.append_eltwise(eltwise_tanh, 0, 0);
    residualArgument = DNNL_ARG_ATTR_MULTIPLE_POST_OP(steps.len()) | DNNL_ARG_SRC_1;
    if (shape.hasResidual) steps.append_binary(binary_add, output);
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(steps);
    const Layout bias({1, shape.outputs}, Type::f32, Tag::ab);
    primitive = dnnl::matmul({cpu(), input, weight, bias, output, attributes});
  }

  Layout input, output;
  int residualArgument;
  dnnl::matmul primitive;
};

at::Tensor multiply(const at::Tensor& x, const dnnl::memory& weight, const at::Tensor& bias,
                    Activation activation, const at::Tensor& residual) {
  const Product::Shape shape{x.numel() / x.size(-1),  x.size(-1), bias.numel(),
                             typeOf(x.scalar_type()), activation, residual.defined()};
  thread_local std::map<Product::Shape, Product> products;
  const auto& product = products.try_emplace(shape, shape, weight.get_desc()).first->second;

  auto sizes = x.sizes().vec();
  sizes.back() = shape.outputs;
  auto y = at::empty(sizes, x.options());
  std::unordered_map<int, dnnl::memory> arguments{
      {DNNL_ARG_SRC, over(product.input, x.data_ptr())},
      {DNNL_ARG_WEIGHTS, weight},
      {DNNL_ARG_BIAS, over({{1, shape.outputs}, Type::f32, Tag::ab}, bias.data_ptr())},
      {DNNL_ARG_DST, over(product.output, y.data_ptr())}};
  if (shape.hasResidual) arguments[product.residualArgument] = over(product.output, residual.data_ptr());
  product.primitive.execute(stream(), arguments);
  return y;
}

/// Attention of some queries of one head on one thread, read and written in place among the other heads.
class AttentionBlock {
 public:
  struct Shape {
    int64_t queries, keys, headWidth, width;
    Type type;
    auto operator<=>(const Shape&) const = default;
  };

  explicit AttentionBlock(const Shape& shape)
      : query_({shape.queries, shape.headWidth}, shape.type, {shape.width, 1}),
        key_({shape.headWidth, shape.keys}, shape.type, {1, shape.width}),
        value_({shape.keys, shape.headWidth}, shape.type, {shape.width, 1}),
        scores_({{shape.queries, shape.keys}, Type::f32, Tag::ab}, cpu()),
        weights_({{shape.queries, shape.keys}, shape.type, Tag::ab}, cpu()) {
    dnnl::post_ops scale;
    scale.append_eltwise(dnnl::algorithm::eltwise_linear, 1 / std::sqrt(static_cast<float>(shape.headWidth)),
                         0);
    dnnl::primitive_attr scaled;
    scaled.set_post_ops(scale);
    score_ = dnnl::matmul({cpu(), query_, key_, scores_.get_desc(), scaled});
    softmax_ =
        dnnl::softmax_forward({cpu(), dnnl::prop_kind::forward_inference, dnnl::algorithm::softmax_accurate,
                               scores_.get_desc(), weights_.get_desc(), 1});
    mix_ = dnnl::matmul({cpu(), weights_.get_desc(), value_, query_});
  }

  void run(void* query, void* key, void* value, void* result) const {
    score_.execute(
        stream(),
        {{DNNL_ARG_SRC, over(query_, query)}, {DNNL_ARG_WEIGHTS, over(key_, key)}, {DNNL_ARG_DST, scores_}});
    softmax_.execute(stream(), {{DNNL_ARG_SRC, scores_}, {DNNL_ARG_DST, weights_}});
    mix_.execute(stream(), {{DNNL_ARG_SRC, weights_},
                            {DNNL_ARG_WEIGHTS, over(value_, value)},
                            {DNNL_ARG_DST, over(query_, result)}});
  }

 private:
  Layout query_, key_, value_;
  dnnl::memory scores_, weights_;
  dnnl::primitive score_, softmax_, mix_;
};

}  // namespace

bool supports(at::ScalarType type) {
  constexpr auto withBf16 = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
  static const bool hasBf16 = (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & withBf16) == withBf16;
  return type == at::kFloat || (type == at::kBFloat16 && hasBf16);
}

PackedLinear pack(const at::Tensor& weight, const at::Tensor& bias, at::ScalarType type) {
  constexpr int64_t typicalRows = 256;
  const int64_t outputs = weight.size(0);
  const int64_t inputs = weight.size(1);
  const dnnl::matmul::primitive_desc typical(cpu(), {{typicalRows, inputs}, typeOf(type), Tag::ab},
                                             {{inputs, outputs}, typeOf(type), Tag::any},
                                             {{typicalRows, outputs}, typeOf(type), Tag::ab});
  const auto plain = weight.to(type).contiguous();
  auto source = over({{inputs, outputs}, typeOf(type), Tag::ba}, plain.data_ptr());
  dnnl::memory packed(typical.weights_desc(), cpu());
  dnnl::reorder(source, packed).execute(stream(), source, packed);

  const auto floatBias = bias.defined() ? bias.to(at::kFloat).contiguous() : at::zeros({outputs});
  return [packed, floatBias](const at::Tensor& x, Activation activation, const at::Tensor& residual) {
    return multiply(x.contiguous(), packed, floatBias, activation,
                    residual.defined() ? residual.contiguous() : residual);
  };
}

at::Tensor attend(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value, int64_t heads) {
  constexpr int64_t scoresInCache = 128L * 1024;
  const int64_t queries = query.size(1);
  const int64_t keys = key.size(1);
  const int64_t width = query.size(2);
  const int64_t blocks = 1 + queries * keys / scoresInCache;
  const int64_t tasks = query.size(0) * heads * blocks;
  auto result = at::empty(query.sizes(), query.options());

#pragma omp parallel
  {
    omp_set_num_threads(1);  // in this region only: oneDNN then plans each block for a single thread
    thread_local std::map<AttentionBlock::Shape, AttentionBlock> compiled;
#pragma omp for
    for (int64_t task = 0; task < tasks; ++task) {
      const int64_t sample = task / blocks / heads;
      const int64_t column = task / blocks % heads * (width / heads);
      const int64_t first = task % blocks * queries / blocks;
      const int64_t last = (task % blocks + 1) * queries / blocks;
      const auto cell = [&](const at::Tensor& tensor, int64_t row) {
        return static_cast<char*>(tensor.data_ptr()) +
               ((sample * tensor.size(1) + row) * width + column) * tensor.element_size();
      };
      const AttentionBlock::Shape shape{last - first, keys, width / heads, width,
                                        typeOf(query.scalar_type())};
      compiled.try_emplace(shape, shape)
          .first->second.run(cell(query, first), cell(key, 0), cell(value, 0), cell(result, first));
    }
  }
  return result;
}

}  // namespace radask::kernels
