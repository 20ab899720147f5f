#pragma once

#include "inference/kernels/kernels.h"
#include "inference/weights/parameters.h"

namespace radask {

/// What follows a matrix product, in this order.
struct Epilogue {
  Activation activation = Activation::None;
  double dropout = 0;  // applies only while the layer learns
  at::Tensor residual;
};

class Linear {
 public:
  Linear(const Scope& scope, std::int64_t inputs, std::int64_t outputs, bool hasBias = true);

  [[nodiscard]] at::Tensor operator()(const at::Tensor& x, const Epilogue& epilogue = {}) const;
  /// Applies `epilogue` to a product of this layer that was computed elsewhere.
  [[nodiscard]] at::Tensor finish(at::Tensor y, const Epilogue& epilogue) const;

  [[nodiscard]] at::Tensor weight() const { return weight_(); }  // [outputs, inputs]
  [[nodiscard]] at::Tensor bias() const { return bias_(); }
  [[nodiscard]] bool isLearning() const { return weight_.isLearning(); }

 private:
  friend class JointProduct;

  Backend backend_;
  Parameter weight_;
  Parameter bias_;
  mutable kernels::PackedLinear packed_;
};

/// Layers with biases that read the same input. While they are frozen they make one product, and their
/// outputs are views of it.
class JointProduct {
 public:
  /// `layers` must be the same at every call.
  [[nodiscard]] std::vector<at::Tensor> operator()(std::initializer_list<const Linear*> layers,
                                                   const at::Tensor& x) const;

 private:
  mutable kernels::PackedLinear packed_;
};

}  // namespace radask
