#include "training/starting_weights.h"

#include <ATen/Context.h>
#include <ATen/ops/cat.h>

#include "inference/error.h"
#include "inference/retrieval/search_heads.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "training/pretraining/heads.h"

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
  if (backend.type == at::kHalf || backend.isInt8) throw Error("Training needs --precision bf16 or fp32.");
  if (backend.device.is_cuda()) {
    const auto gpus = at::detail::getCUDAHooks().deviceCount();
    backend.device.set_index(static_cast<c10::DeviceIndex>(run.ranks.indexOnMachine % gpus));
  }
  return backend;
}

bool isInTopQuarter(const std::string& name, const ModelConfig& config) {
  if (!name.starts_with("image_encoder.")) return false;
  const int layers = config.mmbert ? ResNetConfig::stages : config.imageEncoder.stack.layers;
  for (int layer = layers * 3 / 4; layer < layers; ++layer) {
    if (name.contains(fmt::format(".layers.{}.", layer))) return true;
  }
  return false;
}

/// Those that an earlier pre-training left, ours or the authors', for the objectives that are switched on.
TensorMap earlierPretrainingHeads(const TrainingRun& run) {
  const auto read = [&](const char* name) {
    const auto file = run.start.path / name;
    return std::filesystem::exists(file) ? readSafetensors(file) : TensorMap();
  };
  auto heads = read(ModelFolder::pretrainingHeadsFile);
  heads.merge(pretrainingHeadsOf(read(ModelFolder::otherHeadsFile)));
  if (run.options.mlm == 0) takeWithPrefix(heads, "pretraining.words.");
  if (run.options.mim == 0) takeWithPrefix(heads, "pretraining.patches.");
  return heads;
}

TensorMap startingTensors(const TrainingRun& run) {
  auto tensors = readWeights(run.start);
  if (run.options.freshAnswers) takeWithPrefix(tensors, "heads.answer.");
  if (tensors.contains(answerBias)) extendHead(tensors, run.start.config.answers);
  if (run.options.task == TaskKind::Retrieval && !run.start.searchHeads.empty())
    tensors.merge(readSafetensors(run.start.searchHeads));
  if (run.options.task == TaskKind::Pretraining) tensors.merge(earlierPretrainingHeads(run));
  return tensors;
}

bool isHeadOf(TaskKind task, const std::string& name) {
  if (task == TaskKind::Retrieval) return name.starts_with(SearchHeads::prefix);
  if (task == TaskKind::Pretraining)
    return name.starts_with(PretrainingHeads::prefix) || name.starts_with("heads.match.");
  return name.starts_with("heads.answer.");
}

bool isStatistic(const std::string& name) {
  return name.starts_with("search.standard.") || name.contains(".running_");
}

}  // namespace

Parameters startingParameters(const TrainingRun& run, std::optional<Tuning> tuning) {
  const bool isNew = run.start.fusionWeights.empty();
  if (isNew && tuning == Tuning::Head && run.start.config.purpose != Purpose::Labelling)
    throw Error("A new model's fusion must learn too, not just its head.");
  const auto backend = backendOf(run);
  auto tensors = startingTensors(run);
  const bool hasRouter = tensors.contains("fusion.router.output.weight");

  const auto isHead = std::bind_front(isHeadOf, run.options.task);
  const auto isFusion = [](const std::string& name) { return name.starts_with("fusion."); };
  const auto isNewRouter = [=](const std::string& name) {
    return !hasRouter && name.starts_with("fusion.router.");
  };
  at::manual_seed(run.options.seed);
  return {std::move(tensors),
          backend,
          {.mayCreate =
               [=](const auto& name) {
                 return tuning && (isHead(name) || isNewRouter(name) || (isNew && isFusion(name)));
               },
           .trainable =
               [=](const auto& name) {
                 if (isHead(name) || isNewRouter(name)) return tuning && !isStatistic(name);
                 if (name.starts_with("heads.") || isStatistic(name)) return false;
                 return tuning >= (isFusion(name) ? Tuning::Fusion : Tuning::Everything);
               },
           .adapted =
               [=, config = run.start.config](const auto& name) {
                 return tuning == Tuning::Adapters && isInTopQuarter(name, config);
               }}};
}

bool startsWithAnswers(const TrainingRun& run) {
  const auto& weights = run.start.fusionWeights;
  return !run.options.freshAnswers && !weights.empty() && readSafetensors(weights).contains(answerBias);
}

}  // namespace radask
