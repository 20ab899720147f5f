#include "inference/engine/engine.h"

#include <ATen/Context.h>
#include <ATen/ops/randn.h>

#include "inference/models/text_encoder.h"
#include "inference/weights/safetensors.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"

namespace radask::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

constexpr Runtime exact{Device::Auto, Precision::Fp32};

/// Attention as the textbook writes it.
at::Tensor plainAttention(const TensorMap& weights, const at::Tensor& x, const Tokens& source, int heads) {
  const auto project = [&](const std::string& name, const at::Tensor& input) {
    return input.matmul(weights.at(name + ".weight").t()).add(weights.at(name + ".bias"));
  };
  const auto split = [&](const at::Tensor& tokens) {
    return tokens.unflatten(2, {heads, -1}).transpose(1, 2);
  };
  const auto query = split(project("query", x));
  auto scores = query.matmul(split(project("key", source.values)).mT()).div(std::sqrt(query.size(-1)));
  if (source.mask.defined()) scores = scores.add(source.mask.unsqueeze(1).unsqueeze(1));
  const auto mixed = scores.softmax(-1).matmul(split(project("value", source.values)));
  return project("output", mixed.transpose(1, 2).flatten(2)).add(x);
}

TEST(Attention, EveryOrderAndKernelGivesTheTextbookResult) {
  at::manual_seed(1);
  TensorMap weights;
  for (const std::string name : {"query", "key", "value", "output"}) {
    weights[name + ".weight"] = at::randn({96, 96}).div(10);
    weights[name + ".bias"] = at::randn({96});
  }
  struct Shape {
    std::int64_t queries, keys;
    bool padded;
  };
  for (const auto& [type, tolerance] : {std::pair(at::kFloat, 1e-4), std::pair(at::kBFloat16, 0.15)}) {
    const Backend backend{.type = type};
    Parameters parameters(weights, backend);
    const Attention attention(Scope(parameters), {.width = 96, .heads = 3});
    for (const auto [queries, keys, padded] : std::vector<Shape>{{9, 9, true},
                                                                 {1, 200, false},
                                                                 {5, 200, false},
                                                                 {5, 200, true},
                                                                 {200, 5, true},
                                                                 {401, 377, false}}) {
      const auto x = at::randn({2, queries, 96});
      const Tokens source{at::randn({2, keys, 96}), paddingMask({keys, padded ? 3 : keys}, {})};
      const auto ours = attention(
          x.to(type), {source.values.to(type), padded ? source.mask.to(type) : source.mask}, x.to(type));
      EXPECT_LT(ours.sub(plainAttention(weights, x, source, 3)).abs().max().item<double>(), tolerance)
          << queries << " queries, " << keys << " keys, " << type;
    }
  }
}

class TinyModel : public testing::Test {
 protected:
  TinyModel() { writeTinyModel(scratch.path); }
  [[nodiscard]] Engine load(const Runtime& runtime = exact) const {
    return {ModelFolder::read(scratch.path), runtime};
  }

  Scratch scratch;
  const Picture picture = noise(60, 30, 1);
};

TEST_F(TinyModel, TheCacheNeverMixesPicturesUp) {
  auto engine = load();
  auto turned = picture;
  std::swap(turned.width, turned.height);
  const auto first = engine.answer(picture, "Which organ?").logits;
  EXPECT_NE(engine.answer(turned, "Which organ?").logits, first);
  for (unsigned seed = 2; seed < 50; ++seed) {
    EXPECT_NE(engine.answer(noise(60, 30, seed), "Which organ?").logits, first);
    if (seed % 40 == 3) {
      EXPECT_EQ(engine.answer(picture, "Which organ?").logits, first);
    }
  }
}

TEST_F(TinyModel, MapsCoverTheLetterboxAndDependOnTheAnswer) {
  auto engine = load();
  const auto before = engine.answer(picture, "Where is it?").logits;
  for (int layer = 0; layer <= 2; ++layer) {
    const auto map = engine.explain(picture, "Where is it?", 0, {.layer = layer});
    EXPECT_EQ(map.values.size(), 16U);
    EXPECT_EQ(map.region.top, -0.5);
    EXPECT_EQ(map.region.height, 2);
    EXPECT_EQ(engine.explain(picture, "Where is it?", 0, {.layer = layer}).values, map.values);
    EXPECT_NE(engine.explain(picture, "Where is it?", 1, {.layer = layer}).values, map.values);
  }
  EXPECT_EQ(engine.answer(picture, "Where is it?").logits, before);
  EXPECT_THAT([&] { std::ignore = engine.explain(picture, "Where?", 0, {.layer = 3}); },
              failsWith("from 0 to 2"));
}

TEST_F(TinyModel, HalfPrecisionStaysClose) {
  EXPECT_THAT(load({Device::Cpu, Precision::Bf16}).answer(picture, "Is it dark?").logits,
              Pointwise(FloatNear(0.1), load().answer(picture, "Is it dark?").logits));
}

TEST_F(TinyModel, AMissingGpuIsAnError) {
  if (settle({}).device == Device::Cuda) GTEST_SKIP() << "there is a GPU";
  EXPECT_THAT([&] { std::ignore = load({Device::Cuda}); }, failsWith("No CUDA GPU", "--device cpu"));
}

TEST_F(TinyModel, AWrongWeightFailsByName) {
  const auto file = scratch.path / "fusion.safetensors";
  const auto whole = readSafetensors(file);
  const auto with = [&](const std::string& name, const at::Tensor& tensor) {
    auto tensors = whole;
    tensors[name] = tensor;
    if (!tensor.defined()) tensors.erase(name);
    writeSafetensors(file, tensors);
    return [this] { std::ignore = load().answer(picture, "Is it?"); };
  };
  EXPECT_THAT(with("fusion.text.modality", {}), failsWith("fusion.text.modality is missing"));
  EXPECT_THAT(with("fusion.text.modality", at::randn({3})),
              failsWith("fusion.text.modality has the shape [3]"));
  EXPECT_THAT(with("fusion.stray", at::randn({3})), failsWith("fusion.stray belongs to no layer"));
  EXPECT_THAT(with("heads.answer.output.bias", at::randn({5}).fill_(NAN)), failsWith("weights are damaged"));
}

}  // namespace
}  // namespace radask::test
