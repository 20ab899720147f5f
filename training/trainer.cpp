#include "training/trainer.h"

#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "training/briefing.h"
#include "training/loop.h"
#include "training/tasks.h"

namespace radask {

TrainingResult train(const TrainingRun& run, const Path& target) {
  run.options.check();
  run.start.config.check();
  if (run.set.training.empty()) throw Error("There are no questions to train on.");
  const Learner learner(run, run.options.tuning);
  const auto task = makeTask(learner);
  // Only now, so that the other ranks find every picture in the feature cache.
  if (run.ranks.count > 1) std::ignore = run.ranks.share(briefingOf(run));
  const auto result = fit(*task, learner.parameters.trainable(), run);
  if (result.stopped) return result;

  const c10::AutoGradMode unrecorded(false);
  learner.write(target);
  task->write(target);
  return result;
}

Measures validate(const TrainingRun& run) {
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
