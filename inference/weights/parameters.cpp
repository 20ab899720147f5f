#include "inference/weights/parameters.h"

#include <ATen/ops/empty.h>
#include <c10/core/GradMode.h>

#include "inference/error.h"

namespace radask {
namespace {

at::Tensor create(at::IntArrayRef shape, Initial initial) {
  if (initial == Initial::Random) return at::empty(shape).normal_(0, 0.02);
  return at::empty(shape).fill_(initial == Initial::Ones ? 1 : 0);
}

}  // namespace

at::Tensor Parameter::operator()() const {
  if (!stored_.defined()) return {};
  if (stored_.requires_grad()) return stored_.to(type_);
  if (!converted_.defined()) converted_ = stored_.to(type_);
  return converted_;
}

bool Parameter::isLearning() const { return stored_.requires_grad() && c10::GradMode::is_enabled(); }

Parameters::Parameters(TensorMap tensors, const Backend& backend, Options options)
    : tensors_(std::move(tensors)), backend_(backend), options_(std::move(options)) {}

at::Tensor Parameters::claim(const std::string& name, at::IntArrayRef shape, Initial initial) {
  auto& tensor = tensors_[name];
  if (!tensor.defined()) {
    if (!options_.mayCreate || !options_.mayCreate(name)) throw Error("the weight {} is missing", name);
    tensor = create(shape, initial);
  }
  if (tensor.sizes() != shape) {
    throw Error("the weight {} has the shape {} instead of {}", name, c10::str(tensor.sizes()),
                c10::str(shape));
  }
  tensor = tensor.to(backend_.device);
  if (options_.trainable && options_.trainable(name)) {
    tensor = tensor.to(at::kFloat).clone(at::MemoryFormat::Contiguous).requires_grad_();
  }
  claimed_.insert(name);
  return tensor;
}

void Parameters::requireAllClaimed() const {
  for (const auto& [name, tensor] : tensors_) {
    if (!claimed_.contains(name)) throw Error("the weight {} belongs to no layer", name);
  }
}

TensorMap Parameters::trainable() const {
  auto selected = tensors_;
  std::erase_if(selected, [](const auto& named) { return !named.second.requires_grad(); });
  return selected;
}

Scope Scope::operator/(const std::string& name) const {
  auto inner = *this;
  inner.prefix_ += name + '.';
  return inner;
}

Scope Scope::inFullPrecision() const {
  auto exact = *this;
  exact.backend_.type = at::kFloat;
  return exact;
}

Parameter Scope::claim(const std::string& name, at::IntArrayRef shape, Initial initial) const {
  return {parameters_->claim(prefix_ + name, shape, initial), backend_.type};
}

}  // namespace radask
