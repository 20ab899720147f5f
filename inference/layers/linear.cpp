#include "inference/layers/linear.h"

#include <algorithm>

#include <ATen/ops/cat.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>

#include "inference/layers/differentiable_product.h"
#include "inference/layers/dropout.h"
#include "inference/weights/safetensors.h"

namespace radask {
namespace {

kernels::PackedLinear pack(const at::Tensor& weight, const at::Tensor& bias, const Backend& backend) {
  const auto exactBias = bias.defined() ? bias.to(at::kFloat).contiguous() : at::zeros({weight.size(0)});
  if (backend.isInt8) return kernels::packInInt8(weight, exactBias);
  return (kernels::hasAmx(backend.type) ? kernels::packForAmx : kernels::pack)(weight.to(backend.type),
                                                                               exactBias);
}

}  // namespace

Linear::Linear(const Scope& scope, std::int64_t inputs, std::int64_t outputs, bool hasBias)
    : backend_(scope.backend()), weight_(scope.claim("weight", {outputs, inputs})) {
  if (hasBias) bias_ = scope.claim("bias", {outputs}, Initial::Zeros);
}

at::Tensor Linear::operator()(const at::Tensor& x, const Epilogue& epilogue) const {
  const auto input = x.to(backend_.type);
  const bool needsGradient = x.requires_grad() || epilogue.residual.requires_grad();
  if (needsGradient || !weight_.isFrozen() || !backend_.hasOwnKernels()) {
    constexpr std::int64_t manyRows = 128;
    const auto biases = bias();
    const bool paysToPack =
        backend_.hasOwnAttention() && biases.defined() && x.numel() >= manyRows * x.size(-1);
    return finish(
        paysToPack ? differentiableProduct(input, weight(), biases) : at::linear(input, weight(), biases),
        epilogue);
  }
  TORCH_CHECK(x.size(-1) == weight_.stored().size(1), "The model's layers do not fit each other.");
  if (!packed_) {
    packed_ = pack(weight_.stored(), bias_.stored(), backend_);
    releasePages(weight_.stored());
  }
  return packed_(input, epilogue.activation, epilogue.residual);
}

at::Tensor Linear::finish(at::Tensor y, const Epilogue& epilogue) const {
  if (epilogue.activation == Activation::Gelu) y = at::gelu(y);
  if (epilogue.activation == Activation::QuickGelu) y = y.mul(y.mul(1.702).sigmoid());
  if (epilogue.activation == Activation::Tanh) y = y.tanh();
  if (isLearning()) y = dropOut(y, epilogue.dropout);
  return epilogue.residual.defined() ? y.add(epilogue.residual) : y;
}

std::vector<at::Tensor> JointProduct::operator()(std::initializer_list<const Linear*> layers,
                                                 const at::Tensor& x) const {
  const auto each = [&](const auto& get) {
    std::vector<at::Tensor> all;
    for (const auto* layer : layers) all.push_back(get(*layer));
    return all;
  };
  const auto& backend = (*layers.begin())->backend_;
  const auto isFrozen = [](const Linear* layer) { return layer->weight_.isFrozen(); };
  if (x.requires_grad() || !std::ranges::all_of(layers, isFrozen))
    return each([&](const Linear& layer) { return layer(x); });

  if (!packed_) {
    const auto joined = [&](const Parameter Linear::* part) {
      return at::cat(each([&](const Linear& layer) { return (layer.*part).stored(); }));
    };
    const auto weight = joined(&Linear::weight_);
    const auto bias = joined(&Linear::bias_);
    packed_ = backend.hasOwnKernels()
                  ? pack(weight, bias, backend)
                  : [weight = weight.to(backend.type), bias = bias.to(backend.type)](
                        const at::Tensor& input, auto&&...) { return at::linear(input, weight, bias); };
    for (const auto* layer : layers) releasePages(layer->weight_.stored());
  }
  return packed_(x.to(backend.type), Activation::None, {}).chunk(std::ssize(layers), -1);
}

}  // namespace radask
