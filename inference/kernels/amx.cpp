// Products in oneDNN, which alone can use Intel's matrix registers.

#include <map>

#include <ATen/ops/empty.h>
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

dnnl::memory over(const Layout& layout, void* data) { return {layout, cpu(), data}; }

/// A matrix product with its bias, activation and residual, compiled for one shape.
struct Product {
  struct Shape {
    int64_t rows, inputs, outputs;
    Activation activation;
    bool hasResidual;
    auto operator<=>(const Shape&) const = default;
  };

  Product(const Shape& shape, const Layout& weight)
      : input({shape.rows, shape.inputs}, Type::bf16, Tag::ab),
        output({shape.rows, shape.outputs}, Type::bf16, Tag::ab) {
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

at::Tensor run(const at::Tensor& x, const dnnl::memory& weight, const at::Tensor& bias, Activation activation,
               const at::Tensor& residual) {
  const Product::Shape shape{x.numel() / x.size(-1), x.size(-1), bias.numel(), activation,
                             residual.defined()};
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

}  // namespace

bool hasAmx(at::ScalarType type) {
  constexpr auto amx = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_amx);
  static const bool isPresent = (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & amx) == amx;
  return type == at::kBFloat16 && isPresent;
}

PackedLinear packForAmx(const at::Tensor& weight, const at::Tensor& bias) {
  constexpr int64_t typicalRows = 256;
  const int64_t outputs = weight.size(0);
  const int64_t inputs = weight.size(1);
  const dnnl::matmul::primitive_desc typical(cpu(), {{typicalRows, inputs}, Type::bf16, Tag::ab},
                                             {{inputs, outputs}, Type::bf16, Tag::any},
                                             {{typicalRows, outputs}, Type::bf16, Tag::ab});
  const auto plain = weight.contiguous();
  auto source = over({{inputs, outputs}, Type::bf16, Tag::ba}, plain.data_ptr());
  dnnl::memory packed(typical.weights_desc(), cpu());
  dnnl::reorder(source, packed).execute(stream(), source, packed);
  return [packed, bias](const at::Tensor& x, Activation activation, const at::Tensor& residual) {
    return run(x.contiguous(), packed, bias, activation,
               residual.defined() ? residual.contiguous() : residual);
  };
}

}  // namespace radask::kernels
