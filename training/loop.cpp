#include "training/loop.h"

#include <chrono>

#include <ATen/Context.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/GradMode.h>

#include "inference/error.h"
#include "inference/weights/safetensors.h"
#include "training/adamw.h"
#include "training/chunks.h"
#include "training/schedule.h"

namespace radask {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double secondsBetweenCheckpoints = 30;

class Loop {
 public:
  Loop(Task& task, const TensorMap& weights, const TrainingRun& run)
      : task_(task),
        weights_(weights),
        run_(run),
        schedule_(run.options, run.set.training.size()),
        optimiser_(weights, run.options.weightDecay, [&](const std::string& name) {
          return name.find("_encoder.") == std::string::npos ? 1 : run.options.encoderRateFactor;
        }) {
    for (const auto& [name, tensor] : weights) kept_[name] = tensor.detach().clone();
    if (std::filesystem::exists(run.checkpoint)) restore();
  }

  TrainingResult run() {
    while (!isDone() && !result_.stopped) runEpoch(result_.steps / schedule_.stepsPerEpoch());
    for (const auto& [name, tensor] : weights_) tensor.detach().copy_(kept_[name]);
    return result_;
  }

 private:
  [[nodiscard]] bool isDone() const { return schedule_.done(result_.steps, result_.seconds) >= 1; }

  void runEpoch(int epoch) {
    const auto batches = schedule_.batches(epoch, task_);
    double savedAt = result_.seconds;
    for (bool isLast = false; !isLast && !result_.stopped;) {
      learn(batches[result_.steps % batches.size()]);
      isLast = result_.steps % batches.size() == 0 || isDone();
      if (!run_.ranks.leads()) continue;

      TrainingProgress progress{result_.steps, schedule_.steps(), epoch + 1, result_.loss, isLast};
      if (isLast) progress.validationAccuracy = judge(epoch + 1);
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
    optimiser_.step(schedule_.learningRate(result_.steps, result_.seconds));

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

  /// Keeps the epoch unless an earlier one was clearly better. On a few validation cases, the luckiest epoch
  /// is often one that has not learned the training cases yet.
  std::optional<double> judge(int epoch) {
    const c10::AutoGradMode unrecorded(false);
    const auto cases = static_cast<double>(run_.set.validation.size());
    const auto accuracy = cases > 0 ? std::optional(task_.validate()) : std::nullopt;
    bestAccuracy_ = std::max(bestAccuracy_, accuracy.value_or(0));
    if (!accuracy || *accuracy >= bestAccuracy_ - 0.5 / std::sqrt(cases)) {
      result_.validationAccuracy = accuracy;
      result_.bestEpoch = epoch;
      for (const auto& [name, tensor] : weights_) kept_[name].copy_(tensor);
    }
    return accuracy;
  }

  [[nodiscard]] TensorMap liveState() const {
    auto state = optimiser_.state();
    for (const auto& [name, tensor] : kept_) state["best." + name] = tensor;
    return state;
  }

  void save() const {
    auto state = liveState();
    state["progress"] = at::tensor({static_cast<double>(result_.steps), result_.loss, result_.seconds,
                                    static_cast<double>(result_.bestEpoch),
                                    result_.validationAccuracy.value_or(-1), bestAccuracy_});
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
    bestAccuracy_ = value(-1);
  }

  Task& task_;
  const TensorMap& weights_;
  const TrainingRun& run_;
  Schedule schedule_;
  AdamW optimiser_;
  TensorMap kept_;
  double bestAccuracy_ = 0;
  TrainingResult result_;
};

}  // namespace

TrainingResult fit(Task& task, const TensorMap& weights, const TrainingRun& run) {
  return Loop(task, weights, run).run();
}

}  // namespace radask
