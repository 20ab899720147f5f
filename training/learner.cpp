#include "training/learner.h"

#include <ATen/Context.h>
#include <ATen/ops/cat.h>

#include "inference/error.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"

namespace radask {
namespace {

constexpr auto answerBias = "heads.answer.output.bias";

/// New answers get rows that start out unlikely; the old rows stay as they are.
void extendHead(TensorMap& tensors, std::int64_t answers) {
  auto& weight = tensors["heads.answer.output.weight"];
  auto& bias = tensors[answerBias];
  const auto added = answers - bias.size(0);
  weight = at::cat({weight, weight.mean(0).expand({added, -1})});
  bias = at::cat({bias, bias.min().expand({added})});
}

Backend backendOf(const TrainingRun& run) {
  auto backend = Backend::choose(run.runtime);
  if (backend.type == at::kHalf) throw Error("Training needs --precision bf16 or fp32.");
  if (backend.device.is_cuda()) {
    const auto gpus = at::detail::getCUDAHooks().deviceCount();
    backend.device.set_index(static_cast<c10::DeviceIndex>(run.ranks.indexOnMachine % gpus));
  }
  return backend;
}

bool isInTopQuarter(const std::string& name, const StackConfig& stack) {
  for (int layer = stack.layers * 3 / 4; layer < stack.layers; ++layer) {
    if (name.starts_with(fmt::format("image_encoder.layers.{}.", layer))) return true;
  }
  return false;
}

bool learnsSearch(const TrainingRun& run) { return run.options.task == TaskKind::Retrieval; }

Parameters startingParameters(const TrainingRun& run, std::optional<Tuning> tuning) {
  const bool isNew = run.start.fusionWeights.empty();
  if (isNew && tuning == Tuning::Head) throw Error("A new model's fusion must learn too, not just its head.");
  const auto backend = backendOf(run);
  auto tensors = readWeights(run.start);
  if (tensors.contains(answerBias)) extendHead(tensors, run.start.config.answers);
  if (learnsSearch(run) && !run.start.searchHeads.empty())
    tensors.merge(readSafetensors(run.start.searchHeads));

  const auto isHead = [head = learnsSearch(run) ? SearchHeads::prefix : "heads.answer."](
                          const std::string& name) { return name.starts_with(head); };
  const auto isFusion = [](const std::string& name) { return name.starts_with("fusion."); };
  at::manual_seed(run.options.seed);
  return {std::move(tensors),
          backend,
          {.mayCreate = [=](const auto& name) { return isHead(name) || (isNew && isFusion(name)); },
           .trainable =
               [=](const auto& name) {
                 if (name.starts_with("search.standard.")) return false;
                 if (isHead(name)) return tuning.has_value();
                 if (name.starts_with("heads.")) return false;
                 return tuning >= (isFusion(name) ? Tuning::Fusion : Tuning::Everything);
               },
           .adapted =
               [=, stack = run.start.config.imageEncoder.stack](const auto& name) {
                 return tuning == Tuning::Adapters && isInTopQuarter(name, stack);
               }}};
}

}  // namespace

Learner::Learner(const TrainingRun& trainingRun, std::optional<Tuning> depth)
    : run(trainingRun),
      tuning(depth),
      parameters(startingParameters(run, tuning)),
      searchHeads(learnsSearch(run) ? std::make_optional<SearchHeads>(parameters, run.start.config)
                                    : std::nullopt),
      model(buildModel(run.start, parameters)),
      tokenizer(Tokenizer::load(run.start.tokenizerFolder,
                                learnsSearch(run) ? SearchHeads::forCaptions(model.config.textEncoder)
                                                  : model.config.textEncoder)) {}

bool Learner::startsWithAnswers() const {
  return !run.start.fusionWeights.empty() && readSafetensors(run.start.fusionWeights).contains(answerBias);
}

void Learner::write(const Path& target) const {
  auto tensors = parameters.tensors();
  for (auto& [name, tensor] : tensors) {
    if (run.options.storeHalfPrecision && tensor.requires_grad()) tensor = tensor.detach().to(at::kHalf);
  }
  const auto adapters = takeWithPrefix(tensors, "adapters.");
  auto description = run.start;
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
