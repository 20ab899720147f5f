// The other tests of the engine and of training also take a GPU where there is one. These compare it with the
// CPU.

#include <ATen/Context.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randn.h>

#include "inference/engine/engine.h"
#include "inference/engine/passes.h"
#include "inference/explain/grad_cam.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"
#include "training/adamw.h"
#include "training/benchmark.h"
#include "training/objectives.h"

namespace radask::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (settle({}).device != Device::Cuda) GTEST_SKIP() << "there is no GPU";
    writeTinyModel(scratch.path);
  }

  [[nodiscard]] Engine load(Device device) const {
    return {ModelFolder::read(scratch.path), {device, Precision::Fp32}};
  }

  Scratch scratch;
};

struct RandomModel {
  RandomModel(const ModelConfig& size, Device device, Precision precision, bool learns = false)
      : parameters({}, Backend::choose({device, precision}),
                   {.mayCreate = [](auto&) { return true; }, .trainable = [=](auto&) { return learns; }}),
        model((at::manual_seed(1), size), parameters),
        passes(model, parameters.backend().device) {}

  Parameters parameters;
  M3ae model;
  Passes passes;
};

void expectClose(std::string_view what, const at::Tensor& ours, const at::Tensor& wanted, double tolerance) {
  const auto error = ours.cpu().sub(wanted).norm().div(wanted.norm()).item<double>();
  fmt::print("{}: relative error {:.1e}\n", what, error);
  EXPECT_LT(error, tolerance) << what;
}

TEST_F(Gpu, AnswersAndMapsAsTheCpuDoes) {
  auto gpu = load(Device::Cuda);
  auto cpu = load(Device::Cpu);
  for (unsigned round = 0; round < 12; ++round) {  // pictures and lengths recur, in ever other pairs
    const auto picture = noise(60, 30, round % 4);
    const auto* question = std::array{"Is it?", "Where is the liver?", "Which organ?"}[round % 3];
    if (round == 1) gpu.prepare(picture);
    EXPECT_THAT(gpu.answer(picture, question).logits,
                Pointwise(FloatNear(1e-3), cpu.answer(picture, question).logits));
    const MapOptions options{.method = static_cast<MapMethod>(round / 4)};
    EXPECT_THAT(gpu.explain(picture, question, 0, options).values,
                Pointwise(FloatNear(1e-2), cpu.explain(picture, question, 0, options).values));
    EXPECT_EQ(gpu.answersOnOtherPictures(question), cpu.answersOnOtherPictures(question));
  }
}

TEST_F(Gpu, AnswersAndMapsAsTheCpuDoesAtBaseSize) {
  const auto size = baseSize();
  const RandomModel cpu(size, Device::Cpu, Precision::Fp32);
  const Score first = [](const at::Tensor& logits) { return logits.select(1, 0); };
  for (const auto& [precision, tolerance] :
       {std::pair(Precision::Fp32, 1e-4), {Precision::Fp16, 1e-2}, {Precision::Bf16, 5e-2}}) {
    const RandomModel gpu(size, Device::Cuda, precision);
    for (const int tokens : {12, 5, 12}) {
      const auto pixels = at::randn({1, 3, size.imageEncoder.imageSize, size.imageEncoder.imageSize});
      const auto ids = at::randint(size.textEncoder.vocabulary, {1, tokens}, at::kLong);
      const auto wanted = cpu.passes.encodeAndAnswer(pixels, ids);
      const auto ours = gpu.passes.encodeAndAnswer(pixels, ids);
      expectClose(fmt::format("{} logits", nameOf(precision)), ours.logits, wanted.logits, tolerance);
      EXPECT_TRUE(gpu.passes.answer(gpu.passes.encode(pixels), ids).logits.equal(ours.logits));
      if (precision != Precision::Fp32) continue;
      expectClose("fp32 Grad-CAM", gradCam(gpu.model, ours.image, {ours.text}, first, size.fusion.layers),
                  gradCam(cpu.model, wanted.image, {wanted.text}, first, size.fusion.layers), 1e-2);
    }
  }
}

TEST_F(Gpu, LearnsAsTheCpuDoes) {
  const auto size = compactSize();
  const auto pixels = at::randn({3, 3, size.imageEncoder.imageSize, size.imageEncoder.imageSize});
  const auto ids = at::randint(size.textEncoder.vocabulary, {3, 9}, at::kLong);
  const auto targets = answerTargets(at::randint(size.answers, {3}, at::kLong), size.answers);
  const auto gradientsThenLogits = [&](Device device, Precision precision) {
    const RandomModel learner(size, device, precision, /*learns=*/true);
    const auto logits = [&, mask = paddingMask({9, 4, 7}, learner.parameters.backend())] {
      return learner.model.answerLogits(learner.model.pictureTokens(pixels),
                                        learner.model.textEncoder(ids, mask));
    };
    answerLoss(logits(), targets, Scoring::Softmax).backward();
    std::vector<at::Tensor> gradients;
    for (const auto& [name, weight] : learner.parameters.trainable()) {
      if (weight.grad().defined()) gradients.push_back(weight.grad().flatten());
    }
    const auto all = at::cat(gradients);
    AdamW(learner.parameters.trainable(), {}).step(1e-4);
    return std::pair(all, logits().detach());
  };
  const auto wanted = gradientsThenLogits(Device::Cpu, Precision::Fp32);
  for (const auto& [precision, tolerance] : {std::pair(Precision::Fp32, 1e-3), {Precision::Bf16, 1e-1}}) {
    const auto ours = gradientsThenLogits(Device::Cuda, precision);
    expectClose(fmt::format("{} gradients", nameOf(precision)), ours.first, wanted.first, tolerance);
    expectClose(fmt::format("{} logits after a step", nameOf(precision)), ours.second, wanted.second,
                tolerance);
  }
}

TEST_F(Gpu, AFullOneLeavesTheWorkToTheCpu) {
  const auto picture = noise(60, 30, 1);
  const auto wanted = load(Device::Cpu).answer(picture, "Is it?").logits;
  auto loaded = load(Device::Cuda);
  std::vector<at::Tensor> ballast;
  for (std::int64_t bytes = 1L << 34; bytes >= 512;) {
    try {
      ballast.push_back(at::empty({bytes}, at::device(at::kCUDA).dtype(at::kByte)));
    } catch (const c10::OutOfMemoryError&) {
      bytes /= 2;
    }
  }
  auto late = load(Device::Cuda);
  for (auto* engine : {&late, &loaded}) {
    EXPECT_THAT(engine->answer(picture, "Is it?").logits, Pointwise(FloatNear(0.1), wanted));
    EXPECT_TRUE(engine->hasLeftGpu());
    EXPECT_EQ(engine->runtime().device, Device::Cpu);
  }
}

}  // namespace
}  // namespace radask::test
