#include "inference/layers/convolution.h"

#include <ATen/ops/conv2d.h>

namespace radask {

Convolution::Convolution(const Scope& scope, const ConvolutionShape& shape)
    : shape_(shape), backend_(scope.backend()) {
  const auto exact = scope.inFullPrecision();
  weight_ = exact.claim("weight", {shape.outputs, shape.inputs * shape.kernel * shape.kernel});
  gain_ = exact.claim("norm.weight", {shape.outputs}, Initial::Ones);
  bias_ = exact.claim("norm.bias", {shape.outputs}, Initial::Zeros);
  mean_ = exact.claim("norm.running_mean", {shape.outputs}, Initial::Zeros);
  variance_ = exact.claim("norm.running_var", {shape.outputs}, Initial::Ones);
}

Convolution::Folded Convolution::fold() const {
  const auto scale = gain_().mul(variance_().add(1e-5).rsqrt());
  const auto weight = weight_().mul(scale.unsqueeze(1)).unflatten(1, {-1, shape_.kernel, shape_.kernel});
  return {weight.to(backend_.type).contiguous(at::MemoryFormat::ChannelsLast),
          bias_().sub(mean_().mul(scale)).to(backend_.type)};
}

at::Tensor Convolution::operator()(const at::Tensor& x) const {
  if (weight_.isFrozen() && !frozen_.weight.defined()) frozen_ = fold();
  const auto [weight, bias] = weight_.isFrozen() ? frozen_ : fold();
  const auto input = x.to(backend_.device, backend_.type).contiguous(at::MemoryFormat::ChannelsLast);
  return at::conv2d(input, weight, bias, shape_.stride, shape_.kernel / 2);
}

}  // namespace radask
