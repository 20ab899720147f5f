#include "training/trainer.h"

#include <algorithm>
#include <chrono>
#include <random>

#include <ATen/Context.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/safetensors.h"
#include "training/adamw.h"
#include "training/features.h"
#include "training/objectives.h"

namespace radask {
namespace {

using Batch = std::vector<Features::Item>;
using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenCheckpoints = 30;

/// New answers get rows that start out unlikely; the old rows stay as they are.
TensorMap withExtendedHead(TensorMap tensors, std::int64_t answers) {
  if (!tensors.contains("heads.answer.output.bias")) return tensors;
  auto& weight = tensors["heads.answer.output.weight"];
  auto& bias = tensors["heads.answer.output.bias"];
  const auto added = answers - bias.size(0);
  weight = at::cat({weight, weight.mean(0).expand({added, -1})});
  bias = at::cat({bias, bias.min().expand({added})});
  return tensors;
}

Parameters startingParameters(const TrainingRun& run) {
  const auto backend = Backend::choose(run.runtime);
  if (backend.type == at::kHalf) throw Error("Training needs --precision bf16 or fp32.");
  at::manual_seed(run.options.seed);
  const auto isTrained = [](const std::string& name) {
    return name.starts_with("fusion.") || name.starts_with("heads.answer.");
  };
  const auto mayCreate = [=, isNew = run.start.fusionWeights.empty()](const std::string& name) {
    return isNew ? isTrained(name) : name.starts_with("heads.answer.");
  };
  return {
      withExtendedHead(readWeights(run.start), run.start.config.answers), backend, {mayCreate, isTrained}};
}

/// Every random choice follows from the seed and the step, so a resumed run repeats an unbroken one.
class Trainer {
 public:
  explicit Trainer(const TrainingRun& run)
      : run_(run),
        options_(run.options),
        parameters_(startingParameters(run)),
        model_(buildModel(run.start, parameters_)),
        features_(model_, parameters_.backend(),
                  *Tokenizer::load(run.start.tokenizerFolder, run.start.config.textEncoder), run.set,
                  options_.views, run.featureCache, run.onEncoding),
        optimiser_(parameters_.trainable(), options_.weightDecay),
        stepsPerEpoch_(static_cast<int>((std::ssize(run.set.training) - 1) / options_.batchSize + 1)) {
    for (const auto& [name, tensor] : parameters_.trainable()) best_[name] = tensor.detach().clone();
    if (std::filesystem::exists(run.checkpoint)) restore();
  }

  TrainingResult train() {
    while (scheduleDone() < 1) runEpoch(result_.steps / stepsPerEpoch_);
    return result_;
  }

  void write(const Path& target) const {
    auto tensors = parameters_.tensors();
    std::erase_if(tensors,
                  [](const auto& named) { return named.first.find("_encoder.") != std::string::npos; });
    for (const auto& [name, tensor] : best_) {
      tensors[name] = options_.storeHalfPrecision ? tensor.to(at::kHalf) : tensor;
    }
    writeSafetensors(run_.start.writeTo(target), tensors);
  }

 private:
  void runEpoch(int epoch) {
    const auto batches = shuffledBatches(epoch);
    double savedAt = result_.seconds;
    for (bool isLast = false; !isLast;) {
      const auto started = Clock::now();
      learn(batches[result_.steps % stepsPerEpoch_]);
      ++result_.steps;
      result_.seconds += std::chrono::duration<double>(Clock::now() - started).count();

      isLast = result_.steps % stepsPerEpoch_ == 0 || scheduleDone() >= 1;
      TrainingProgress progress{result_.steps, stepsPerEpoch_ * options_.epochs, epoch + 1, result_.loss,
                                isLast};
      if (isLast) progress.validationAccuracy = keepIfBest(epoch + 1);
      if (isLast || result_.seconds - savedAt > secondsBetweenCheckpoints) {
        save();
        savedAt = result_.seconds;
      }
      run_.onStep(progress);
    }
  }

  void learn(const Batch& batch) {
    at::manual_seed((static_cast<std::uint64_t>(options_.seed) * 1'000'003) + result_.steps);
    std::vector<std::int64_t> answers;
    for (const auto& item : batch) answers.push_back(item.example->answers.front());
    const auto targets = answerTargets(at::tensor(answers), model_.config.answers, options_.labelSmoothing);
    const auto loss = answerLoss(model_.answerLogits(features_.batch(batch)), targets, model_.config.scoring);
    const auto value = loss.item<double>();
    if (!std::isfinite(value))
      throw Error("The loss diverged at step {}. Lower the learning rate.", result_.steps);
    loss.backward();
    optimiser_.step(learningRate());
    result_.loss += (value - result_.loss) / std::min(result_.steps + 1, 50);  // a running mean
  }

  /// Questions of similar length share a batch, so that little padding is computed.
  [[nodiscard]] std::vector<Batch> shuffledBatches(int epoch) const {
    constexpr std::ptrdiff_t batchesSortedTogether = 4;
    std::seed_seq seed{options_.seed, epoch};
    std::mt19937 random(seed);
    Batch items;
    for (const auto& example : run_.set.training) {
      items.push_back({&example, static_cast<int>(random() % options_.views)});
    }
    std::ranges::shuffle(items, random);

    std::vector<Batch> batches;
    for (auto& group : inChunks(items, batchesSortedTogether * options_.batchSize)) {
      std::ranges::stable_sort(group, {},
                               [&](const auto& item) { return features_.tokenCount(*item.example); });
      std::ranges::move(inChunks(group, options_.batchSize), std::back_inserter(batches));
    }
    std::ranges::shuffle(batches, random);
    return batches;
  }

  static std::vector<Batch> inChunks(const Batch& items, std::ptrdiff_t size) {
    std::vector<Batch> chunks;
    for (std::ptrdiff_t first = 0; first < std::ssize(items); first += size) {
      chunks.emplace_back(items.begin() + first, items.begin() + std::min(first + size, std::ssize(items)));
    }
    return chunks;
  }

  [[nodiscard]] double scheduleDone(double stepsAhead = 0) const {
    const double bySteps = (result_.steps + stepsAhead) / (stepsPerEpoch_ * options_.epochs);
    return options_.minutes > 0 ? std::max(bySteps, result_.seconds / (60 * options_.minutes)) : bySteps;
  }

  /// Rises and then falls in straight lines.
  [[nodiscard]] double learningRate() const {
    const double done = scheduleDone(0.5);
    return options_.learningRate * std::min(done / options_.warmUp, (1 - done) / (1 - options_.warmUp));
  }

  [[nodiscard]] std::optional<double> validate() const {
    if (run_.set.validation.empty()) return {};
    const c10::AutoGradMode unrecorded(false);
    Batch items;
    for (const auto& example : run_.set.validation) items.push_back({&example, 0});
    double right = 0;
    for (const auto& batch : inChunks(items, options_.batchSize)) {
      const auto chosen = model_.answerLogits(features_.batch(batch)).argmax(-1).cpu();
      for (std::size_t i = 0; i < batch.size(); ++i) {
        right += std::ranges::count(batch[i].example->answers, chosen.const_data_ptr<std::int64_t>()[i]) > 0;
      }
    }
    return right / static_cast<double>(items.size());
  }

  std::optional<double> keepIfBest(int epoch) {
    const auto accuracy = validate();
    if (accuracy >= result_.validationAccuracy) {
      result_.validationAccuracy = accuracy;
      result_.bestEpoch = epoch;
      for (const auto& [name, tensor] : parameters_.trainable()) best_[name].copy_(tensor.detach());
    }
    return accuracy;
  }

  [[nodiscard]] TensorMap liveState() const {
    auto state = optimiser_.state();
    for (const auto& [name, tensor] : best_) state["best." + name] = tensor;
    return state;
  }

  void save() const {
    auto state = liveState();
    state["progress"] =
        at::tensor({static_cast<double>(result_.steps), result_.loss, result_.seconds,
                    static_cast<double>(result_.bestEpoch), result_.validationAccuracy.value_or(-1)});
    writeSafetensors(run_.checkpoint, state);
  }

  void restore() {
    auto stored = readSafetensors(run_.checkpoint);
    for (const auto& [name, tensor] : liveState()) {
      if (!stored.contains(name) || stored[name].sizes() != tensor.sizes()) {
        throw Error("{} does not fit the model and data any more. Start a new run.",
                    run_.checkpoint.string());
      }
      tensor.copy_(stored[name]);
    }
    const auto value = [&](int index) { return stored.at("progress")[index].item<double>(); };
    result_ = {.steps = static_cast<int>(value(0)),
               .loss = value(1),
               .bestEpoch = static_cast<int>(value(3)),
               .seconds = value(2)};
    if (value(4) >= 0) result_.validationAccuracy = value(4);
  }

  const TrainingRun& run_;
  const TrainingOptions& options_;
  Parameters parameters_;
  M3ae model_;
  Features features_;
  AdamW optimiser_;
  int stepsPerEpoch_;
  TensorMap best_;
  TrainingResult result_;
};

}  // namespace

TrainingResult train(const TrainingRun& run, const Path& target) {
  run.options.check();
  run.start.config.check();
  if (run.set.training.empty()) throw Error("There are no questions to train on.");
  Trainer trainer(run);
  const auto result = trainer.train();
  trainer.write(target);
  return result;
}

}  // namespace radask
