#pragma once

#include "inference/models/network.h"
#include "inference/retrieval/search_heads.h"
#include "inference/text/tokenizer.h"
#include "training/pretraining/heads.h"
#include "training/trainer.h"

namespace radask {

/// A run's starting model, with the weights that `tuning` names set to learn.
struct Learner {
  /// Without a tuning nothing learns, and it goes on answering as at the start.
  Learner(const TrainingRun& trainingRun, std::optional<Tuning> depth);

  [[nodiscard]] bool learns(Tuning least) const { return tuning >= least; }
  /// Writes the model's folder, sharing the encoders' files if they have not changed.
  void write(const Path& target) const;

  const TrainingRun& run;
  std::optional<Tuning> tuning;
  Parameters parameters;
  std::optional<SearchHeads> searchHeads;
  std::optional<PretrainingHeads> pretrainingHeads;
  std::unique_ptr<Network> model;
  std::unique_ptr<Tokenizer> tokenizer;
};

}  // namespace radask
