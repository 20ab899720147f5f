#include "training/benchmark.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include <ATen/ops/randint.h>
#include <ATen/ops/randn.h>

#include "inference/engine/passes.h"
#include "inference/explain/grad_cam.h"
#include "training/adamw.h"
#include "training/objectives.h"

namespace radask {
namespace {

constexpr int questionTokens = 12;
constexpr int trainingBatch = 8;

StackConfig stack(int layers, int width) { return {layers, width, width / 64, 4 * width}; }

double medianMilliseconds(const std::function<void()>& work, double seconds) {
  work();
  work();
  std::vector<double> times;
  while (times.size() < 3 || std::reduce(times.begin(), times.end()) < seconds) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return 500 * (times[times.size() / 2] + times[(times.size() - 1) / 2]);
}

}  // namespace

ModelConfig baseSize() {
  return {.imageEncoder = {.stack = stack(11, 768), .imageSize = 384, .patchSize = 16},
          .textEncoder = {.stack = stack(12, 768), .vocabulary = 50265, .positions = 512},
          .fusion = stack(6, 768),
          .answers = 498};
}

ModelConfig compactSize() {
  return {.imageEncoder = {.stack = stack(12, 384), .imageSize = 224, .patchSize = 14},
          .textEncoder = {.stack = stack(6, 384), .vocabulary = 30522, .positions = 512},
          .fusion = stack(3, 384),
          .answers = 2048};
}

double timeCase(const ModelConfig& size, BenchmarkCase which, const Runtime& runtime, double seconds) {
  const bool trains = which == BenchmarkCase::TrainStep;
  const auto backend = Backend::choose(runtime);
  Parameters parameters(
      {}, backend,
      {.mayCreate = [](const auto&) { return true; }, .trainable = [=](const auto&) { return trains; }});
  const M3ae model(size, parameters);
  const int batch = trains ? trainingBatch : 1;
  const int side = size.imageEncoder.imageSize;
  const auto pixels = at::randn({batch, 3, side, side}, backend.device);
  const auto ids = at::randint(size.textEncoder.vocabulary, {batch, questionTokens}, at::kLong);

  // The passes return their logits on the CPU, so they wait for a GPU.
  const Passes passes(model, backend.device);
  if (which == BenchmarkCase::Answer)
    return medianMilliseconds([&] { passes.encodeAndAnswer(pixels, ids).logits.argmax(); }, seconds);
  if (which == BenchmarkCase::FollowUp) {
    const auto image = passes.encode(pixels);
    return medianMilliseconds([&] { passes.answer(image, ids).logits.argmax(); }, seconds);
  }
  if (which == BenchmarkCase::Explain) {
    const Score best = [](const at::Tensor& logits) { return logits.amax(1); };
    return medianMilliseconds(
        [&] { gradCam(model, passes.encode(pixels), model.textEncoder(ids), best, size.fusion.layers); },
        seconds);
  }
  AdamW optimiser(parameters.trainable(), {});
  const auto targets = answerTargets(at::randint(size.answers, {batch}, at::kLong), size.answers);
  return medianMilliseconds(
      [&] {
        const auto logits = model.answerLogits(model.pictureTokens(pixels), model.textEncoder(ids));
        const auto loss = answerLoss(logits, targets, Scoring::Sigmoid);
        loss.backward();
        optimiser.step(1e-5);
        loss.item<double>();
      },
      seconds);
}

double peakRate(const Runtime& runtime) {
  const auto backend = Backend::choose(runtime);
  const std::int64_t side = backend.device.is_cpu() ? 768 : 8192;
  Parameters parameters({}, backend, {.mayCreate = [](const auto&) { return true; }});
  const Linear layer(Scope(parameters), side, side);
  const auto x = at::randn({side, side}, backend.device).to(backend.type);
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 20; ++round)
    best = std::min(best, medianMilliseconds([&] { layer(x)[0][0].item(); }, /*seconds=*/0.05));
  return 2000 * std::pow(side, 3) / best;
}

}  // namespace radask
