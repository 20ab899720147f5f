#include "training/schedule.h"

#include <random>

#include "training/chunks.h"

namespace radask {

Schedule::Schedule(const TrainingOptions& options, std::size_t examples)
    : options_(options),
      examples_(static_cast<int>(examples)),
      stepsPerRound_((examples_ - 1) / options.batchSize + 1),
      roundsPerEpoch_((options.leastEpochSteps - 1) / stepsPerRound_ + 1) {}

std::vector<std::vector<Draw>> Schedule::batches(int epoch, Task& task) const {
  constexpr std::size_t batchesSortedTogether = 4;
  std::seed_seq seed{options_.seed, epoch};
  std::mt19937 random(seed);
  std::vector<std::vector<Draw>> batches;
  for (int round = 0; round < roundsPerEpoch_; ++round) {
    std::vector<Draw> draws;
    draws.reserve(examples_);
    for (int example = 0; example < examples_; ++example) {
      draws.push_back({example, static_cast<int>(random() % options_.views)});
    }
    std::ranges::shuffle(draws, random);
    for (const auto group : inChunks(draws, batchesSortedTogether * options_.batchSize)) {
      std::ranges::stable_sort(group, {}, [&](const Draw& draw) { return task.length(draw.example); });
      for (const auto batch : inChunks(group, options_.batchSize))
        batches.emplace_back(batch.begin(), batch.end());
    }
  }
  std::ranges::shuffle(batches, random);
  return batches;
}

double Schedule::done(double step, double seconds) const {
  return std::max(step / steps(), options_.minutes > 0 ? seconds / (60 * options_.minutes) : 0);
}

double Schedule::learningRate(int step, double seconds) const {
  if (options_.patience > 0) return options_.learningRate;
  const double share = done(step + 0.5, seconds);
  return options_.learningRate * std::min(share / options_.warmUp, (1 - share) / (1 - options_.warmUp));
}

}  // namespace radask
