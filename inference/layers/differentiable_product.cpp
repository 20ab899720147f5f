#include "inference/layers/differentiable_product.h"

#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/custom_function.h>

#include "inference/kernels/kernels.h"

namespace radask {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

at::Tensor product(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  return kernels::pack(weight, bias)(x, Activation::None, {});
}

struct Product : torch::autograd::Function<Product> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& x, const at::Tensor& weight,
                            const at::Tensor& bias) {
    context->save_for_backward({x, weight});
    return product(x, weight, bias.to(at::kFloat));
  }

  static variable_list backward(AutogradContext* context, const variable_list& incoming) {
    const auto saved = context->get_saved_variables();
    const auto& x = saved[0];
    const auto& weight = saved[1];
    const auto gradient = incoming[0].reshape({-1, weight.size(0)}).contiguous();
    variable_list outgoing(3);
    if (context->needs_input_grad(0))
      outgoing[0] = product(gradient, weight.t(), at::zeros({weight.size(1)})).view(x.sizes());
    if (context->needs_input_grad(1)) outgoing[1] = gradient.t().mm(x.reshape({-1, weight.size(1)}));
    if (context->needs_input_grad(2)) outgoing[2] = gradient.sum(0);
    return outgoing;
  }
};

}  // namespace

at::Tensor differentiableProduct(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias) {
  return Product::apply(x, weight, bias);
}

}  // namespace radask
