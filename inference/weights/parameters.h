#pragma once

#include <functional>
#include <set>

#include "inference/engine/backend.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// A low-rank addition to a matrix (Hu et al., 2022): up · down.
struct Adapter {
  at::Tensor up, down;
};

/// One named tensor of a model.
class Parameter {
 public:
  Parameter() = default;
  Parameter(at::Tensor stored, at::ScalarType type, Adapter adapter)
      : stored_(std::move(stored)), adapter_(std::move(adapter)), type_(type) {}

  /// In the type that its layer computes in. A frozen parameter is converted once.
  [[nodiscard]] at::Tensor operator()() const;
  [[nodiscard]] const at::Tensor& stored() const { return stored_; }
  [[nodiscard]] bool isFrozen() const { return !stored_.requires_grad() && !adapter_.up.defined(); }
  /// Whether a pass made now would update it.
  [[nodiscard]] bool isLearning() const;

 private:
  at::Tensor stored_;
  Adapter adapter_;  // only while it learns; a frozen one is part of `stored_`
  at::ScalarType type_ = at::kFloat;
  mutable at::Tensor converted_;
};

enum class Initial { Random, Zeros, Ones };

/// A model's tensors, which its layers claim by name. The adapter of the matrix X is adapters.X.up and .down.
class Parameters {
 public:
  using Selection = std::function<bool(const std::string& name)>;
  struct Options {
    Selection mayCreate;  // these start afresh if missing; any other missing one is an error
    Selection trainable;
    Selection adapted;  // these matrices stay as they are, and their adapters learn
  };

  Parameters(TensorMap tensors, const Backend& backend, Options options = {});

  Parameter claim(const std::string& name, at::IntArrayRef shape, Initial initial, at::ScalarType type);
  /// Throws if a tensor belongs to no layer.
  void requireAllClaimed() const;

  [[nodiscard]] const TensorMap& tensors() const { return tensors_; }
  [[nodiscard]] TensorMap trainable() const;
  [[nodiscard]] const Backend& backend() const { return backend_; }

 private:
  /// Puts the tensor on the device, creating it as `initial` says if it is missing and that is given.
  at::Tensor& take(const std::string& name, at::IntArrayRef shape, std::optional<Initial> initial);

  TensorMap tensors_;
  std::set<std::string> claimed_;
  Backend backend_;
  Options options_;
};

/// The parameters under one prefix, and the type that their layer computes in.
class Scope {
 public:
  explicit Scope(Parameters& parameters) : parameters_(&parameters), backend_(parameters.backend()) {}

  [[nodiscard]] Scope operator/(const std::string& name) const;
  [[nodiscard]] Scope inFullPrecision() const;
  [[nodiscard]] Parameter claim(const std::string& name, at::IntArrayRef shape,
                                Initial initial = Initial::Random) const;
  [[nodiscard]] const Backend& backend() const { return backend_; }

 private:
  Parameters* parameters_;
  Backend backend_;
  std::string prefix_;
};

}  // namespace radask
