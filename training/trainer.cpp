#include "training/trainer.h"

#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "training/briefing.h"
#include "training/loop.h"
#include "training/tasks.h"

namespace radask {
namespace {

TrainingResult trainAsGiven(const TrainingRun& run, const Path& target) {
  const Learner learner(run, run.options.tuning);
  const auto task = makeTask(learner);
  // Only now, so that the other ranks find every picture in the feature cache.
  if (run.ranks.count > 1) std::ignore = run.ranks.share(briefingOf(run));
  auto result = fit(*task, learner.parameters.trainable(), run);
  result.runtime = learner.parameters.backend().describe();
  if (result.stopped) return result;

  const c10::AutoGradMode unrecorded(false);
  learner.write(target);
  task->write(target);
  return result;
}

/// The run with less to hold on its GPU. It goes on from the same checkpoint.
TrainingRun lighter(TrainingRun run) {
  auto& passSize = run.options.passSize;
  passSize = std::min(passSize, run.options.batchSize);
  // The pairs of a pass are each other's negatives, so a smaller one would learn something else.
  if (passSize > 1 && run.options.task != TaskKind::Retrieval) {
    passSize /= 2;
    run.onNote(fmt::format("The GPU ran out of memory. Going on in passes of {}.", passSize));
    return run;
  }
  run.runtime = settle(onCpuInstead(run.runtime));
  run.featureCache /= nameOf(run.runtime.precision);
  std::filesystem::create_directories(run.featureCache);
  run.onNote("The GPU ran out of memory. The CPU takes over, and is far slower.");
  return run;
}

}  // namespace

TrainingResult train(const TrainingRun& run, const Path& target) {
  run.options.check();
  run.start.config.check();
  if (run.set.training.empty()) throw Error("There are no questions to train on.");
  try {
    return trainAsGiven(run, target);
  } catch (const c10::Error& error) {
    if (!isOutOfGpuMemory(error)) throw;
    if (run.ranks.count > 1) throw Error("A GPU ran out of memory. Give a smaller --set passSize.");
  }
  return train(lighter(run), target);
}

Measures validate(const TrainingRun& run) {
  run.options.check();
  const Learner learner(run, std::nullopt);
  return makeTask(learner)->validate().measures;
}

void onLeadingRank(int threads, const std::function<bool()>& lead) {
  const auto ranks = Ranks::ofThisProcess();
  if (ranks.leads() && !lead()) return;
  // The leader shares an empty briefing here, which dismisses the others.
  for (auto briefing = ranks.share({}); !briefing.empty(); briefing = ranks.share({})) {
    auto run = runFromBriefing(briefing);
    run.ranks = ranks;
    run.runtime.threads = threads;
    const Learner learner(run, run.options.tuning);
    fit(*makeTask(learner), learner.parameters.trainable(), run);
  }
  ranks.leave();
}

}  // namespace radask
