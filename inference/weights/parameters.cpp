#include "inference/weights/parameters.h"

#include <ATen/ops/empty.h>
#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "inference/weights/safetensors.h"

namespace radask {
namespace {

constexpr std::int64_t adapterRank = 8;

bool selects(const Parameters::Selection& selection, const std::string& name) {
  return selection && selection(name);
}

at::Tensor makeTrainable(at::Tensor& tensor) {
  tensor = tensor.to(at::kFloat).clone(at::MemoryFormat::Contiguous).requires_grad_();
  return tensor;
}

at::Tensor create(at::IntArrayRef shape, Initial initial) {
  if (initial == Initial::Random) return at::empty(shape).normal_(0, 0.02);
  return at::empty(shape).fill_(initial == Initial::Ones ? 1 : 0);
}

}  // namespace

at::Tensor Parameter::operator()() const {
  if (!stored_.defined()) return {};
  if (adapter_.up.defined()) return stored_.to(at::kFloat).addmm(adapter_.up, adapter_.down).to(type_);
  if (stored_.requires_grad()) return stored_.to(type_);
  if (!converted_.defined()) {
    converted_ = stored_.to(type_);
    if (!converted_.is_same(stored_)) releasePages(stored_);
  }
  return converted_;
}

bool Parameter::isLearning() const { return !isFrozen() && c10::GradMode::is_enabled(); }

Parameters::Parameters(TensorMap tensors, const Backend& backend, Options options)
    : tensors_(std::move(tensors)), backend_(backend), options_(std::move(options)) {}

at::Tensor& Parameters::take(const std::string& name, at::IntArrayRef shape, std::optional<Initial> initial) {
  auto& tensor = tensors_[name];
  if (!tensor.defined()) {
    if (!initial) throw Error("the weight {} is missing", name);
    tensor = create(shape, *initial);
  }
  if (tensor.sizes() != shape) {
    throw Error("the weight {} has the shape {} instead of {}", name, c10::str(tensor.sizes()),
                c10::str(shape));
  }
  tensor = tensor.to(backend_.device);
  claimed_.insert(name);
  return tensor;
}

Parameter Parameters::claim(const std::string& name, at::IntArrayRef shape, Initial initial,
                            at::ScalarType type) {
  auto& tensor = take(name, shape, selects(options_.mayCreate, name) ? std::optional(initial) : std::nullopt);
  const auto adapterName = "adapters." + name;
  const bool adapts = selects(options_.adapted, name);
  if (shape.size() == 2 && (adapts || tensors_.contains(adapterName + ".up"))) {
    auto& up = take(adapterName + ".up", {shape[0], adapterRank}, Initial::Zeros);
    auto& down = take(adapterName + ".down", {adapterRank, shape[1]}, Initial::Random);
    if (adapts) return {tensor, type, {makeTrainable(up), makeTrainable(down)}};
    tensor = tensor.to(at::kFloat).addmm(up.to(at::kFloat), down.to(at::kFloat));
  }
  return {selects(options_.trainable, name) ? makeTrainable(tensor) : tensor, type, {}};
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
  exact.backend_ = {backend_.device};
  return exact;
}

Parameter Scope::claim(const std::string& name, at::IntArrayRef shape, Initial initial) const {
  return parameters_->claim(prefix_ + name, shape, initial, backend_.type);
}

}  // namespace radask
