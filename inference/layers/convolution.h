#pragma once

#include "inference/weights/parameters.h"

namespace radask {

struct ConvolutionShape {
  std::int64_t inputs = 0, outputs = 0;
  std::int64_t kernel = 1, stride = 1;
};

/// A convolution and the batch normalisation after it, computed as one. The normalisation's statistics never
/// change, so a picture's result does not depend on the others in its pass.
class Convolution {
 public:
  Convolution(const Scope& scope, const ConvolutionShape& shape);

  [[nodiscard]] at::Tensor operator()(const at::Tensor& x) const;

 private:
  struct Folded {
    at::Tensor weight, bias;
  };
  [[nodiscard]] Folded fold() const;

  ConvolutionShape shape_;
  Backend backend_;
  Parameter weight_;  // a matrix, so that it can have an adapter
  Parameter gain_, bias_, mean_, variance_;
  mutable Folded frozen_;
};

}  // namespace radask
