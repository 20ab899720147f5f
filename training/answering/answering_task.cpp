#include "training/answering/answering_task.h"

#include <ATen/Context.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/rand.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>

#include "training/answering/lesson.h"
#include "training/answering/remembering.h"
#include "training/answering/rewording.h"
#include "training/chunks.h"
#include "training/objectives.h"

namespace radask {
namespace {

std::string drawWording(const Example& example, double rewordedShare) {
  constexpr int variants = 3;  // few, since the text encoder runs once for each
  if (rewordedShare == 0 || at::rand({}).item<double>() >= rewordedShare) return example.question;
  return reworded(example.question, example.picture * variants + at::randint(variants, {}).item<int>());
}

}  // namespace

AnsweringTask::AnsweringTask(const Learner& learner)
    : learner_(learner),
      set_(learner.run.set),
      pictures_(learner),
      texts_(learner),
      rehearsal_(Rehearsal::forRun(learner)),
      focus_(Focus::forRun(learner)) {
  if (!learner.learns(Tuning::Fusion)) pooled_ = poolAll();
}

std::int64_t AnsweringTask::length(int example) {
  return pooled_ ? 0 : texts_.length(set_.training[example].question);
}

at::Tensor AnsweringTask::pool(std::span<const Example> examples, int view) {
  std::vector<at::Tensor> parts;
  for (const auto some : inChunks(examples, learner_.run.options.passSize)) {
    if (!learner_.learns(Tuning::Fusion)) learner_.run.onEncoding(1);
    std::vector<View> views;
    std::vector<std::string> questions;
    for (const auto& example : some) {
      views.push_back({example.picture, view});
      questions.push_back(example.question);
    }
    const auto text = texts_(questions);
    parts.push_back(learner_.model->pool(pictures_(views, learner_.model->routes(text)), text));
  }
  return parts.empty() ? at::Tensor() : at::cat(parts);
}

AnsweringTask::Pooled AnsweringTask::poolAll() {
  constexpr int probeDraws = 96;
  constexpr std::size_t viewsPerDraw = 16;
  Pooled pooled{.validation = pool(set_.validation, 0)};
  for (int view = 0; view < learner_.run.options.views; ++view)
    pooled.training.push_back(pool(set_.training, view));
  if (!rehearsal_) return pooled;

  at::manual_seed(learner_.run.options.seed);
  std::vector<at::Tensor> probes, logits;
  for (int draw = 0; draw < probeDraws; ++draw) {
    learner_.run.onEncoding(1);
    std::vector<View> views(viewsPerDraw);
    for (auto& view : views) {
      view.picture = set_.training[at::randint(std::ssize(set_.training), {}).item<int>()].picture;
    }
    const auto drawn = rehearsal_->draw(views);
    probes.push_back(drawn.pooled);
    logits.push_back(drawn.logits);
  }
  pooled.probes = at::cat(probes);
  pooled.teacherLogits = at::cat(logits);
  return pooled;
}

AnsweringTask::Pass AnsweringTask::throughHead(std::span<const Draw> draws) const {
  constexpr std::int64_t probesPerExample = 6;
  const auto& head = learner_.model->answerHead.value();
  std::vector<at::Tensor> rows;
  for (const auto& [example, view] : draws) rows.push_back(pooled_->training[view][example]);
  if (!rehearsal_) return {head(at::stack(rows))};

  const auto chosen = at::randint(pooled_->probes.size(0), {probesPerExample * std::ssize(draws)}, at::kLong)
                          .to(pooled_->probes.device());
  const auto logits = head(at::cat({at::stack(rows), pooled_->probes.index_select(0, chosen)}));
  return {logits.slice(0, 0, std::ssize(draws)), logits.slice(0, std::ssize(draws)),
          pooled_->teacherLogits.index_select(0, chosen)};
}

AnsweringTask::Pass AnsweringTask::throughFusion(std::span<const Draw> draws) {
  const auto& model = *learner_.model;
  std::vector<View> views;
  std::vector<std::string> questions;
  for (const auto& [example, view] : draws) {
    views.push_back({set_.training[example].picture, view});
    questions.push_back(drawWording(set_.training[example], learner_.run.options.reworded));
  }
  const auto text = texts_(questions);
  // Rehearsal asks the same pictures other questions, which may go to any expert.
  const auto tokens = pictures_(views, rehearsal_ ? at::Tensor() : model.routes(text));
  Pass pass{.routeLogits = model.routeLogits(text)};
  pass.logits = model.answerLogits(tokens, text, focus_ ? &pass.looks : nullptr);
  if (rehearsal_) {
    const auto probes = rehearsal_->draw(views);
    pass.probeLogits = model.answerLogits(at::cat({tokens, probes.remembered}), texts_(probes.questions));
    pass.teacherLogits = probes.logits;
  }
  return pass;
}

at::Tensor AnsweringTask::routingLoss(const at::Tensor& logits, std::span<const Draw> draws) const {
  const auto& categories = learner_.model->config.mmbert->categories;
  std::vector<std::int64_t> experts;
  for (const auto& draw : draws)
    experts.push_back(std::ranges::find(categories, set_.training[draw.example].category) -
                      categories.begin());
  return at::cross_entropy_loss(logits, at::tensor(experts).to(logits.device()), {}, at::Reduction::None,
                                /*ignore_index=*/std::ssize(categories))
      .mean();
}

at::Tensor AnsweringTask::loss(std::span<const Draw> draws) {
  const auto& config = learner_.model->config;
  const auto& options = learner_.run.options;
  std::vector<std::int64_t> answers;
  for (const auto& draw : draws) answers.push_back(set_.training[draw.example].answers.front());
  const auto targets = answerTargets(at::tensor(answers), config.answers, options.labelSmoothing);

  const auto pass = pooled_ ? throughHead(draws) : throughFusion(draws);
  auto total = answerLoss(pass.logits, targets, config.scoring);
  if (pass.routeLogits.defined()) total = total.add(routingLoss(pass.routeLogits, draws));
  if (focus_) total = total.add(focus_->loss(pass.looks, draws), options.focus);
  if (!rehearsal_) return total;
  return total.add(driftLoss(pass.probeLogits, pass.teacherLogits, config.scoring), options.retention);
}

at::Tensor AnsweringTask::validationLogits() {
  return learner_.model->answerHead.value()(pooled_ ? pooled_->validation : pool(set_.validation, 0)).cpu();
}

Validation AnsweringTask::validate() {
  const auto logits = validationLogits();
  const auto chosen = logits.argmax(-1);
  double right = 0;
  std::vector<std::int64_t> rows, answers;  // of the examples whose answer the model can give
  for (std::int64_t row = 0; const auto& example : set_.validation) {
    right += std::ranges::count(example.answers, chosen.const_data_ptr<std::int64_t>()[row]) > 0;
    if (!example.answers.empty()) {
      rows.push_back(row);
      answers.push_back(example.answers.front());
    }
    ++row;
  }
  const double accuracy = right / static_cast<double>(set_.validation.size());
  Validation validation{accuracy, {{"accuracy", accuracy}}};
  if (rows.empty()) return validation;
  validation.measures["loss"] =
      answerLoss(logits.index_select(0, at::tensor(rows)), answerTargets(at::tensor(answers), logits.size(1)),
                 learner_.model->config.scoring)
          .item<double>();
  return validation;
}

void AnsweringTask::write(const Path& folder) {
  if (learner_.model->config.purpose != Purpose::Answering) return;
  remember(learner_.run, pictures_).write(folder / ModelFolder::memoryFile);
  auto experience = experienceAfter(learner_, pictures_, texts_,
                                    set_.validation.empty() ? at::Tensor() : validationLogits());
  if (focus_) experience.map = MapMethod::Attention;
  experience.write(folder / ModelFolder::experienceFile);
}

}  // namespace radask
