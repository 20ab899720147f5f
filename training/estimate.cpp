#include <chrono>

#include <c10/core/Allocator.h>
#include <c10/core/GradMode.h>
#include <c10/util/ThreadLocalDebugInfo.h>

#include "training/adamw.h"
#include "training/schedule.h"
#include "training/tasks.h"

namespace radask {
namespace {

using Clock = std::chrono::steady_clock;

double secondsOf(const std::function<void()>& work) {
  const auto started = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - started).count();
}

/// libtorch tells it of every tensor made or freed on this thread.
struct PeakMemory : c10::MemoryReportingInfoBase {
  void reportMemoryUsage(void* /*pointer*/, std::int64_t change, std::size_t /*allocated*/,
                         std::size_t /*reserved*/, c10::Device /*device*/) override {
    now += change;
    peak = std::max(peak, now);
  }
  [[nodiscard]] bool memoryProfilingEnabled() const override { return true; }

  std::int64_t now = 0, peak = 0;
};

/// The run cut down to one pass of examples, each with a picture of its own, that also serve for validation.
TrainingRun sampleOf(TrainingRun run, const Path& scratch) {
  auto& set = run.set;
  set.training.resize(
      std::min<std::size_t>({set.training.size(), static_cast<std::size_t>(run.options.passSize),
                             static_cast<std::size_t>(run.options.batchSize)}));
  set.loadPicture = [examples = set.training, load = set.loadPicture](int index) {
    return load(examples[index].picture);
  };
  set.pictures = 0;
  for (auto& example : set.training) example.picture = set.pictures++;
  for (auto& example : set.training) example.boxes.clear();  // they would have the pictures read twice
  set.validation = set.training;
  run.options.views = 1;
  run.featureCache = scratch;
  return run;
}

}  // namespace

TrainingEstimate estimateTraining(const TrainingRun& run, const Path& scratch) {
  const auto memory = std::make_shared<PeakMemory>();
  const c10::DebugInfoGuard watching(c10::DebugInfoKind::PROFILER_STATE, memory);
  auto sample = sampleOf(run, scratch);
  // Each picture is asked for when the one before has been encoded.
  std::vector<Clock::time_point> askedAt;
  sample.set.loadPicture = [&askedAt, load = sample.set.loadPicture](int index) {
    askedAt.push_back(Clock::now());
    return load(index);
  };

  const Learner learner(sample, run.options.tuning);
  std::unique_ptr<Task> task;
  const double preparing = secondsOf([&] { task = makeTask(learner); });
  const auto last = askedAt.size() - 1;
  const double perPicture = std::chrono::duration<double>(askedAt[last] - askedAt[last - last / 2]).count() /
                            static_cast<double>(std::max<std::size_t>(last / 2, 1));

  std::vector<Draw> draws(sample.set.pictures);
  for (int example = 0; auto& draw : draws) draw.example = example++;
  AdamW optimiser(learner.parameters.trainable(), run.options);
  double pass = 0, update = 0;
  for (int repeat = 0; repeat < 2; ++repeat) {  // the first one also sets up kernels
    pass = secondsOf([&] { task->loss(draws).backward(); });
    update = secondsOf([&] { optimiser.step(0); });
  }
  const c10::AutoGradMode unrecorded(false);
  const double validating = secondsOf([&] { std::ignore = task->validate(); });

  const auto& options = run.options;
  const Schedule schedule(options, run.set.training.size());
  const double epochs = static_cast<double>(schedule.steps()) / schedule.stepsPerEpoch();
  const auto inPasses = [&](std::size_t examples) {
    return static_cast<double>(examples) / sample.set.pictures;
  };
  double learning = schedule.steps() * update + epochs * inPasses(schedule.examplesPerEpoch()) * pass;
  if (options.minutes > 0) learning = std::min(learning, 60 * options.minutes);
  TrainingEstimate estimate{preparing +
                                perPicture * (run.set.pictures * options.views - sample.set.pictures) +
                                learning + epochs * inPasses(run.set.validation.size()) * validating,
                            memory->peak};
  // Weights are mapped from their files, or else copied for the best epoch.
  for (const auto& [name, tensor] : learner.parameters.tensors()) {
    estimate.bytes += static_cast<std::int64_t>(tensor.nbytes());
  }
  return estimate;
}

}  // namespace radask
