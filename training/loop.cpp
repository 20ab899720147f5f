#include "training/loop.h"

#include <chrono>

#include <ATen/Context.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "inference/weights/renaming.h"
#include "inference/weights/safetensors.h"
#include "training/adamw.h"
#include "training/chunks.h"
#include "training/plateau.h"
#include "training/schedule.h"

namespace radask {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenCheckpoints = 30;
constexpr auto measurePrefix = "validation.";

class Loop {
 public:
  Loop(Task& task, const TensorMap& weights, const TrainingRun& run)
      : task_(task),
        weights_(weights),
        run_(run),
        schedule_(run.options, run.set.training.size()),
        optimiser_(weights, run.options) {
    for (const auto& [name, tensor] : weights) kept_[name] = tensor.detach().clone();
    if (std::filesystem::exists(run.checkpoint)) restore();
  }

  TrainingResult run() {
    // Pre-training's losses mean little but against those that it began with.
    if (run_.options.task == TaskKind::Pretraining && result_.steps == 0 && run_.ranks.leads() &&
        !run_.set.validation.empty())
      run_.onStep({.steps = schedule_.steps(), .endsEpoch = true, .validation = validate()});
    while (!isDone() && !result_.stopped) runEpoch(result_.steps / schedule_.stepsPerEpoch());
    for (const auto& [name, tensor] : weights_) tensor.detach().copy_(kept_[name]);
    return result_;
  }

 private:
  [[nodiscard]] bool isDone() const {
    const bool hasStalled = run_.options.stopAfter > 0 && epochsWithoutGain_ >= run_.options.stopAfter;
    return hasStalled || schedule_.done(result_.steps, result_.seconds) >= 1;
  }

  void runEpoch(int epoch) {
    const auto batches = schedule_.batches(epoch, task_);
    double savedAt = result_.seconds;
    for (bool isLast = false; !isLast && !result_.stopped;) {
      learn(batches[result_.steps % batches.size()]);
      isLast = result_.steps % batches.size() == 0 || isDone();
      TrainingProgress progress{result_.steps, schedule_.steps(), epoch + 1, result_.loss, isLast};
      if (isLast && run_.ranks.leads()) progress.validation = judge(epoch + 1);
      if (isLast) shareJudgement();
      if (!run_.ranks.leads()) continue;

      if (isLast || result_.stopped || result_.seconds - savedAt > secondsBetweenCheckpoints) {
        save();
        savedAt = result_.seconds;
      }
      run_.onStep(progress);
    }
  }

  void learn(const std::vector<Draw>& batch) {
    const auto started = Clock::now();
    const float ownLoss = accumulateGradients(batch);
    if (run_.ranks.count > 1) sumGradients();
    optimiser_.step(plateau_.rateFactor * schedule_.learningRate(result_.steps, result_.seconds));

    // The ranks must agree on when to end, so the leader's clock and wishes count.
    std::array<float, 3> shared{ownLoss};
    auto& [loss, seconds, stops] = shared;
    if (run_.ranks.leads()) {
      seconds = std::chrono::duration<float>(Clock::now() - started).count();
      stops = static_cast<float>(run_.shouldStop());
    }
    run_.ranks.sum(shared);
    if (run_.ranks.leads() && !std::isfinite(loss))
      throw Error("The loss diverged at step {}. Lower the learning rate.", result_.steps);
    ++result_.steps;
    result_.loss += (loss - result_.loss) / std::min(result_.steps, 20);  // a running mean
    result_.seconds += seconds;
    result_.stopped = stops > 0;
  }

  /// Runs this rank's passes, and returns their part of the batch's loss.
  float accumulateGradients(const std::vector<Draw>& batch) {
    const auto& options = run_.options;
    const auto passes =
        inChunks(batch, std::min(options.passSize, (options.batchSize - 1) / run_.ranks.count + 1));
    float total = 0;
    for (std::size_t pass = run_.ranks.index; pass < passes.size(); pass += run_.ranks.count) {
      const auto start = static_cast<std::uint64_t>(result_.steps) * options.batchSize + pass;
      at::manual_seed((static_cast<std::uint64_t>(options.seed) * 1'000'000'007) + start);
      const auto share = static_cast<double>(passes[pass].size()) / static_cast<double>(batch.size());
      const auto loss = task_.loss(passes[pass]).mul(share);
      loss.backward();
      total += loss.item<float>();
    }
    return total;
  }

  void sumGradients() {
    for (const auto& [name, weight] : weights_) {
      auto& gradient = weight.mutable_grad();
      const auto own = (gradient.defined() ? gradient : at::zeros_like(weight)).cpu().contiguous();
      run_.ranks.sum({own.data_ptr<float>(), static_cast<std::size_t>(own.numel())});
      gradient = own.to(weight.device());
    }
  }

  Validation validate() {
    const c10::AutoGradMode unrecorded(false);
    return run_.set.validation.empty() ? Validation() : task_.validate();
  }

  /// Keeps the epoch unless an earlier one was clearly better. On a few validation cases, the luckiest epoch
  /// is often one that has not learned the training cases yet.
  Validation judge(int epoch) {
    const c10::AutoGradMode unrecorded(false);
    const auto& options = run_.options;
    auto validation = validate();
    const auto& [score, measures, samples] = validation;
    const auto cases = static_cast<double>(run_.set.validation.size());
    epochsWithoutGain_ = cases == 0 || score > bestScore_ ? 0 : epochsWithoutGain_ + 1;
    bestScore_ = std::max(bestScore_, score);
    if (epochsWithoutGain_ == 0 || (!options.keepsBest && score >= bestScore_ - 0.5 / std::sqrt(cases))) {
      result_.validation = measures;
      result_.bestEpoch = epoch;
      for (const auto& [name, tensor] : weights_) kept_[name].copy_(tensor);
    }
    if (options.patience > 0)
      plateau_.observe(measures.contains("loss") ? measures.at("loss") : result_.loss, options.patience);
    return validation;
  }

  /// Only the leader validates.
  void shareJudgement() {
    std::array<float, 2> shared{};
    if (run_.ranks.leads())
      shared = {static_cast<float>(plateau_.rateFactor), static_cast<float>(epochsWithoutGain_)};
    run_.ranks.sum(shared);
    plateau_.rateFactor = shared[0];
    epochsWithoutGain_ = static_cast<int>(shared[1]);
  }

  [[nodiscard]] TensorMap liveState() const {
    auto state = optimiser_.state();
    for (const auto& [name, tensor] : kept_) state["best." + name] = tensor;
    return state;
  }

  void save() const {
    auto state = liveState();
    state["progress"] = at::tensor({static_cast<double>(result_.steps), result_.loss, result_.seconds,
                                    static_cast<double>(result_.bestEpoch), bestScore_});
    state["stalling"] =
        at::tensor({plateau_.rateFactor, plateau_.lowestLoss, static_cast<double>(plateau_.stalledEpochs),
                    static_cast<double>(epochsWithoutGain_)});
    for (const auto& [name, value] : result_.validation) state[measurePrefix + name] = at::tensor(value);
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
    bestScore_ = value(-1);
    for (const auto& [name, measure] : translate(stored, "", {{measurePrefix, ""}}))
      result_.validation[name] = measure.item<double>();
    if (const auto stalling = stored["stalling"]; stalling.defined()) {
      plateau_ = {stalling[0].item<double>(), stalling[1].item<double>(), stalling[2].item<int>()};
      epochsWithoutGain_ = stalling[3].item<int>();
    }
  }

  Task& task_;
  const TensorMap& weights_;
  const TrainingRun& run_;
  Schedule schedule_;
  AdamW optimiser_;
  TensorMap kept_;
  double bestScore_ = -std::numeric_limits<double>::infinity();
  int epochsWithoutGain_ = 0;
  Plateau plateau_;
  TrainingResult result_;
};

}  // namespace

TrainingResult fit(Task& task, const TensorMap& weights, const TrainingRun& run) {
  return Loop(task, weights, run).run();
}

}  // namespace radask
