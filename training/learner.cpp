#include "training/learner.h"

#include "inference/weights/model_weights.h"
#include "inference/weights/renaming.h"
#include "inference/weights/safetensors.h"
#include "training/starting_weights.h"

namespace radask {

Learner::Learner(const TrainingRun& trainingRun, std::optional<Tuning> depth)
    : run(trainingRun), tuning(depth), parameters(startingParameters(run, tuning)) {
  const auto& config = run.start.config;
  if (run.options.task == TaskKind::Retrieval) searchHeads.emplace(parameters, config);
  if (run.options.task == TaskKind::Pretraining) pretrainingHeads.emplace(parameters, config, run.options);
  model = buildModel(run.start, parameters);  // last, since it checks that every weight is claimed
  tokenizer =
      Tokenizer::load(run.start.tokenizerFolder,
                      searchHeads ? SearchHeads::forCaptions(config.textEncoder) : config.textEncoder);
}

void Learner::write(const Path& target) const {
  auto tensors = parameters.tensors();
  for (auto& [name, tensor] : tensors) {
    if (run.options.storeHalfPrecision && tensor.requires_grad()) tensor = tensor.detach().to(at::kHalf);
  }
  const auto adapters = takeWithPrefix(tensors, "adapters.");
  auto description = run.start;
  if (pretrainingHeads)
    writeSafetensors(target / ModelFolder::pretrainingHeadsFile,
                     takeWithPrefix(tensors, PretrainingHeads::prefix));
  if (searchHeads) {
    writeSafetensors(target / ModelFolder::searchHeadsFile, takeWithPrefix(tensors, SearchHeads::prefix));
    description.searchHeads.clear();
    if (learns(Tuning::Fusion)) description.experience.clear();  // it was fitted to answers that have changed
  }
  if (learns(Tuning::Adapters))
    description.adapters.clear();  // they have changed, or become part of the encoder
  if (tuning == Tuning::Everything) return writeModel(target, description, tensors);

  if (tuning == Tuning::Adapters) writeSafetensors(target / ModelFolder::adaptersFile, adapters);
  for (const auto* encoder : {"image_encoder.", "text_encoder."}) takeWithPrefix(tensors, encoder);
  writeSafetensors(description.writeTo(target), tensors);
}

}  // namespace radask
