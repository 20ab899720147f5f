#include "training/labelling/labelling_task.h"

#include <numeric>

#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>

#include "training/chunks.h"
#include "training/labelling/auc.h"
#include "training/objectives.h"

namespace radask {

LabellingTask::LabellingTask(const Learner& learner) : learner_(learner), pictures_(learner) {}

at::Tensor LabellingTask::logitsOf(std::span<const View> views) const {
  return learner_.model->answerLogits(pictures_(views), {});
}

at::Tensor LabellingTask::targetsOf(const Example& example) const {
  auto targets = at::zeros({learner_.model->config.answers});
  for (const int label : example.answers) targets[label] = 1;
  return targets;
}

at::Tensor LabellingTask::loss(std::span<const Draw> draws) {
  std::vector<View> views;
  std::vector<at::Tensor> targets;
  for (const auto& [index, view] : draws) {
    const auto& example = learner_.run.set.training[index];
    views.push_back({example.picture, view});
    targets.push_back(targetsOf(example));
  }
  return answerLoss(logitsOf(views), at::stack(targets), Scoring::Sigmoid);
}

Validation LabellingTask::validate() {
  const auto& run = learner_.run;
  std::vector<View> views;
  std::vector<at::Tensor> targetRows, logitRows;
  for (const auto& example : run.set.validation) {
    views.push_back({example.picture});
    targetRows.push_back(targetsOf(example));
  }
  for (const auto some : inChunks(views, run.options.passSize)) logitRows.push_back(logitsOf(some).cpu());
  const auto logits = at::cat(logitRows);
  const auto targets = at::stack(targetRows);

  std::vector<double> areas;
  for (int label = 0; label < logits.size(1); ++label) {
    std::vector<ScoredCase> cases(views.size());
    for (int row = 0; auto& each : cases) {
      each = {logits.accessor<float, 2>()[row][label], targets.accessor<float, 2>()[row][label] > 0};
      ++row;
    }
    const auto area = areaUnderRoc(std::move(cases));
    if (area && run.start.answers[label].label != noLabel) areas.push_back(*area);
  }
  const auto loss = answerLoss(logits, targets, Scoring::Sigmoid).item<double>();
  if (areas.empty()) return {-loss, {{"loss", loss}}};
  const double auc = std::reduce(areas.begin(), areas.end()) / static_cast<double>(areas.size());
  return {auc, {{"auc", auc}, {"loss", loss}}};
}

}  // namespace radask
