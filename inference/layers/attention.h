#pragma once

#include "inference/layers/linear.h"
#include "inference/models/config.h"

namespace radask {

using Looks = std::vector<at::Tensor>;

/// What a mask adds to the scores of padding.
inline constexpr int hiddenScore = -10000;

struct Tokens {
  at::Tensor values;  // [B, T, D]
  at::Tensor mask;    // [B, T], added to the scores of these keys; undefined where nothing is padding
  /// If set, attention to these tokens adds its weights here, as [B, heads × queries, T] or [B, heads,
  /// queries, T].
  Looks* log = nullptr;
};

/// Multi-head attention with its four projections.
class Attention {
 public:
  Attention(const Scope& scope, const StackConfig& config);

  /// residual + what the queries `x` gather from `source`.
  [[nodiscard]] at::Tensor operator()(const at::Tensor& x, const Tokens& source,
                                      const at::Tensor& residual) const;

 private:
  // Three orders of the same products. When one side has few tokens, the other side's projections are
  // folded into it, so that they are not computed for each of many tokens.
  [[nodiscard]] at::Tensor gather(const at::Tensor& x, const Tokens& source, double dropout) const;
  [[nodiscard]] at::Tensor gatherForFewQueries(const at::Tensor& x, const Tokens& source) const;
  [[nodiscard]] at::Tensor outputForFewKeys(const at::Tensor& x, const Tokens& source) const;

  /// Query, key and value.
  [[nodiscard]] std::array<at::Tensor, 3> project(const at::Tensor& x, const at::Tensor& source) const;
  [[nodiscard]] at::Tensor multiply(const at::Tensor& left, const at::Tensor& right) const;
  [[nodiscard]] bool foldingPays(std::int64_t few, std::int64_t many) const;
  [[nodiscard]] at::Tensor byHead(const at::Tensor& x) const;
  [[nodiscard]] at::Tensor fold(const at::Tensor& x, const at::Tensor& weight) const;
  [[nodiscard]] double scale() const;

  StackConfig config_;
  bool hasOwnKernels_;
  Linear query_, key_, value_, output_;
  JointProduct queryKeyValue_, keyValue_;
};

}  // namespace radask
