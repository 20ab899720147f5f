#include "inference/layers/linear.h"

#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>

#include "inference/layers/dropout.h"

namespace radask {

Linear::Linear(const Scope& scope, std::int64_t inputs, std::int64_t outputs, bool hasBias)
    : backend_(scope.backend()), weight_(scope.claim("weight", {outputs, inputs})) {
  if (hasBias) bias_ = scope.claim("bias", {outputs}, Initial::Zeros);
}

at::Tensor Linear::operator()(const at::Tensor& x, const Epilogue& epilogue) const {
  const auto input = x.to(backend_.type);
  const bool needsGradient = x.requires_grad() || epilogue.residual.requires_grad();
  if (needsGradient || !weight_.isFrozen() || !backend_.hasOwnKernels()) {
    return finish(at::linear(input, weight(), bias()), epilogue);
  }
  if (!packed_) packed_ = kernels::pack(weight_.stored(), bias_.stored(), backend_.type);
  return packed_(input, epilogue.activation, epilogue.residual);
}

at::Tensor Linear::finish(at::Tensor y, const Epilogue& epilogue) const {
  if (epilogue.activation == Activation::Gelu) y = at::gelu(y);
  if (epilogue.activation == Activation::QuickGelu) y = y.mul(y.mul(1.702).sigmoid());
  if (epilogue.activation == Activation::Tanh) y = y.tanh();
  if (isLearning()) y = dropOut(y, epilogue.dropout);
  return epilogue.residual.defined() ? y.add(epilogue.residual) : y;
}

}  // namespace radask
