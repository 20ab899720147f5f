#include "inference/kernels/kernels.h"

#include <random>

#include <ATen/Context.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <torch/csrc/autograd/autograd.h>

#include "inference/layers/differentiable_product.h"

namespace radask::test {
namespace {

double errorOf(const at::Tensor& ours, const at::Tensor& wanted) {
  EXPECT_EQ(ours.sizes(), wanted.sizes());
  return ours.to(at::kDouble).sub(wanted).abs().max().div(wanted.abs().max().add(1)).item<double>();
}

/// Each instruction set that this processor has, on sizes that end in the middle of words, vectors and tiles.
class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  Kernels() {
    at::manual_seed(1);
    hwy::SetSupportedTargetsForTest(GetParam() | HWY_STATIC_TARGET);
  }
  ~Kernels() override { hwy::SetSupportedTargetsForTest(0); }

  void forEachCase(const std::function<void(double tolerance)>& check) {
    for (int round = 0; round < 24; ++round) {
      type = round % 2 == 1 ? at::kBFloat16 : at::kFloat;
      SCOPED_TRACE(testing::Message() << "round " << round << " in " << type);
      check(type == at::kFloat ? 2e-5 : 1e-2);
    }
  }

  std::int64_t upTo(std::int64_t most) {
    return std::uniform_int_distribution<std::int64_t>(1, most)(random);
  }
  [[nodiscard]] at::Tensor numbers(at::IntArrayRef shape) const { return at::randn(shape).to(type); }

  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): runs must repeat
  at::ScalarType type = at::kFloat;
};

at::Tensor exact(const at::Tensor& tensor) { return tensor.to(at::kDouble); }

TEST_P(Kernels, LayersMatchLibtorch) {
  forEachCase([&](double tolerance) {
    const auto x = numbers({upTo(3), upTo(140), upTo(200)});
    const auto weight = numbers({upTo(200), x.size(2)}).div(std::sqrt(x.size(2)));
    const auto bias = at::randn({weight.size(0)});
    const auto product = at::linear(exact(x), exact(weight), exact(bias));
    const auto residual = numbers(product.sizes());
    std::vector<std::pair<kernels::PackedLinear, double>> layers{{kernels::pack(weight, bias), tolerance},
                                                                 {kernels::packInInt8(weight, bias), 4e-2}};
    if (type == at::kBFloat16 && kernels::hasNativeBf16())
      layers.emplace_back(kernels::packForAmx(weight, bias), tolerance);
    for (const auto& [layer, allowed] : layers) {
      EXPECT_LT(errorOf(layer(x, Activation::None, residual), product.add(residual)), allowed);
      EXPECT_LT(errorOf(layer(x, Activation::Gelu, {}), at::gelu(product)), allowed);
      EXPECT_LT(errorOf(layer(x, Activation::QuickGelu, {}), product.mul(product.mul(1.702).sigmoid())),
                allowed);
      EXPECT_LT(errorOf(layer(x, Activation::Tanh, {}), product.tanh()), allowed);
    }
  });
}

TEST_P(Kernels, GradientsMatchLibtorch) {
  forEachCase([&](double tolerance) {
    const auto x = numbers({upTo(3), upTo(140), upTo(200)}).requires_grad_();
    const auto weight = numbers({upTo(200), x.size(2)}).requires_grad_();
    const auto bias = numbers({weight.size(0)}).requires_grad_();
    const auto incoming = numbers({x.size(0), x.size(1), weight.size(0)});
    const auto gradientsOf = [&](const at::Tensor& y) {
      return torch::autograd::grad({y}, {x, weight, bias}, {incoming.to(y.dtype())});
    };
    const auto ours = gradientsOf(differentiableProduct(x, weight, bias));
    const auto wanted = gradientsOf(at::linear(exact(x), exact(weight), exact(bias)));
    for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_LT(errorOf(ours[i], wanted[i]), tolerance) << i;
  });
}

TEST_P(Kernels, Int8DoesNotOverflowWhereAllIsLarge) {
  const auto x = at::randn({7, 3072}).sign();
  const auto product = kernels::packInInt8(x, x.new_zeros({7}))(x, Activation::None, {});
  EXPECT_LT(errorOf(product, exact(x.mm(x.t()))), 1e-2);
}

TEST_P(Kernels, ProductsMatchLibtorchInEitherLayout) {
  forEachCase([&](double tolerance) {
    const auto left = numbers({upTo(3), upTo(30), upTo(150)});
    const auto right = numbers({left.size(0), left.size(2), upTo(200)});
    const auto wanted = exact(left).bmm(exact(right));
    EXPECT_LT(errorOf(kernels::multiply(left, right), wanted), tolerance);
    EXPECT_LT(errorOf(kernels::multiply(left.mT().contiguous().mT(), right.mT().contiguous().mT()), wanted),
              tolerance);
  });
}

TEST_P(Kernels, AttentionMatchesLibtorch) {
  forEachCase([&](double tolerance) {
    const auto heads = upTo(3);
    const auto query = numbers({upTo(2), upTo(200), heads * 2 * upTo(40)}).mul(2);
    const auto both = numbers({query.size(0), upTo(200), 2 * query.size(2)}).chunk(2, -1);
    const auto mask = numbers(both[0].sizes().slice(0, 2)).gt(1).mul(-10000).to(type);
    mask.select(1, 0).zero_();
    const auto byHead = [&](const at::Tensor& x) {
      return exact(x).unflatten(2, {heads, -1}).transpose(1, 2);
    };
    const auto wanted = at::scaled_dot_product_attention(byHead(query), byHead(both[0]), byHead(both[1]),
                                                         exact(mask).unsqueeze(1).unsqueeze(1));
    EXPECT_LT(
        errorOf(kernels::attend(query, both[0], both[1], mask, heads), wanted.transpose(1, 2).flatten(2)),
        tolerance);
  });
}

TEST_P(Kernels, NormalisationMatchesLibtorch) {
  forEachCase([&](double tolerance) {
    const auto x = numbers({upTo(200), 2 + upTo(200)}).add(5);
    const auto gain = at::randn({x.size(1)});
    const auto bias = at::randn({x.size(1)});
    EXPECT_LT(errorOf(kernels::normalise(x, gain, bias, 1e-5),
                      at::layer_norm(exact(x), {x.size(1)}, exact(gain), exact(bias))),
              tolerance);
  });
}

INSTANTIATE_TEST_SUITE_P(On, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace radask::test
