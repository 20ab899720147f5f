#include "inference/layers/attention.h"

#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/scaled_dot_product_attention.h>

#include "inference/layers/dropout.h"

namespace radask {
namespace {

at::Tensor weigh(const at::Tensor& scores, const Tokens& source) {
  auto weights = scores.softmax(-1);
  if (source.log != nullptr) source.log->push_back(weights);
  return weights;
}

}  // namespace

Attention::Attention(const Scope& scope, const StackConfig& config)
    : config_(config),
      hasOwnKernels_(scope.backend().hasOwnAttention() && config.width / config.heads % 2 == 0),
      query_(scope / "query", config.width, config.width),
      key_(scope / "key", config.width, config.width),
      value_(scope / "value", config.width, config.width),
      output_(scope / "output", config.width, config.width) {}

at::Tensor Attention::operator()(const at::Tensor& x, const Tokens& source,
                                 const at::Tensor& residual) const {
  const Epilogue epilogue{.dropout = config_.dropout, .residual = residual};
  const double dropout = query_.isLearning() ? config_.attentionDropout : 0;
  const auto queries = x.size(1);
  const auto keys = source.values.size(1);
  // A GPU gains nothing from fewer multiplications in more kernels.
  const bool mayFold = dropout == 0 && x.is_cpu();
  if (mayFold && foldingPays(keys, queries) && source.log == nullptr)
    return output_.finish(outputForFewKeys(x, source), epilogue);
  if (mayFold && foldingPays(queries, keys) && !source.mask.defined()) {
    return output_(gatherForFewQueries(x, source), epilogue);
  }
  return output_(gather(x, source, dropout), epilogue);
}

at::Tensor Attention::gather(const at::Tensor& x, const Tokens& source, double dropout) const {
  const auto [query, key, value] = project(x, source.values);
  const bool needsGradient = query.requires_grad() || key.requires_grad();
  if (hasOwnKernels_ && !needsGradient && source.log == nullptr)
    return kernels::attend(query, key, value, source.mask, config_.heads);
  std::optional<at::Tensor> mask;
  if (source.mask.defined()) mask = source.mask.view({x.size(0), 1, 1, -1});
  const auto joinHeads = [](const at::Tensor& mixed) { return mixed.transpose(1, 2).flatten(2); };
  if ((!needsGradient || !x.is_cpu()) && source.log == nullptr) {
    return joinHeads(
        at::scaled_dot_product_attention(byHead(query), byHead(key), byHead(value), mask, dropout));
  }
  // The backward pass of libtorch's fused CPU kernel sets up a new product for every head of every sample.
  auto scores = byHead(query * scale()).matmul(byHead(key).mT());
  if (mask) scores = scores + *mask;
  return joinHeads(dropOut(weigh(scores, source), dropout).matmul(byHead(value)));
}

at::Tensor Attention::gatherForFewQueries(const at::Tensor& x, const Tokens& source) const {
  // The key bias shifts all of a query's scores alike, and the weights that mix the value bias sum to one.
  const auto queries = fold(query_(x) * scale(), key_.weight());  // [B, H·few, D]
  const auto mixed =
      multiply(weigh(multiply(queries, source.values.mT()), source), source.values);  // [B, H·few, D]
  const auto perHead = mixed.unflatten(1, {config_.heads, -1}).transpose(0, 1);       // [H, B, few, D]
  const auto valueWeight = value_.weight().unflatten(0, {config_.heads, -1}).mT();    // [H, D, d]
  return multiply(perHead.flatten(1, 2), valueWeight).transpose(0, 1).reshape(x.sizes()) + value_.bias();
}

at::Tensor Attention::outputForFewKeys(const at::Tensor& x, const Tokens& source) const {
  const auto key = key_(source.values) * scale();
  auto offsets = byHead(key * query_.bias()).sum(-1, /*keepdim=*/true);  // [B, H, few, 1]
  if (source.mask.defined()) offsets = offsets + source.mask.view({x.size(0), 1, -1, 1});
  const auto scores = multiply(fold(key, query_.weight()), x.mT()).unflatten(1, {config_.heads, -1});
  const auto weights = (scores + offsets).softmax(2).flatten(1, 2);  // [B, H·few, many]
  return multiply(weights.mT(), fold(value_(source.values), output_.weight().t())) + output_.bias();
}

std::array<at::Tensor, 3> Attention::project(const at::Tensor& x, const at::Tensor& source) const {
  if (x.is_same(source)) {
    const auto all = queryKeyValue_({&query_, &key_, &value_}, x);
    return {all[0], all[1], all[2]};
  }
  const auto both = keyValue_({&key_, &value_}, source);
  return {query_(x), both[0], both[1]};
}

at::Tensor Attention::multiply(const at::Tensor& left, const at::Tensor& right) const {
  const bool needsGradient = left.requires_grad() || right.requires_grad();
  return hasOwnKernels_ && !needsGradient ? kernels::multiply(left, right) : left.bmm(right);
}

/// Compares multiplications; the folded ones are smaller and unpacked, so they must be far fewer.
bool Attention::foldingPays(std::int64_t few, std::int64_t many) const {
  return 2 * few * (config_.width + config_.heads * many) < many * (config_.width + few);
}

/// [B, T, D] → [B, H, T, d]
at::Tensor Attention::byHead(const at::Tensor& x) const {
  return x.unflatten(2, {config_.heads, -1}).transpose(1, 2);
}

/// Each head's part of `x` [B, T, D] times that head's rows of `weight` [D, D]: [B, H·T, D].
at::Tensor Attention::fold(const at::Tensor& x, const at::Tensor& weight) const {
  const auto perHead = x.reshape({x.size(0) * x.size(1), config_.heads, -1}).transpose(0, 1);
  const auto folded = multiply(perHead, weight.unflatten(0, {config_.heads, -1}));
  return folded.unflatten(1, {x.size(0), -1}).transpose(0, 1).flatten(1, 2);
}

double Attention::scale() const { return std::sqrt(static_cast<double>(config_.heads) / config_.width); }

}  // namespace radask
