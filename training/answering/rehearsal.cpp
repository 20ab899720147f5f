#include "training/answering/rehearsal.h"

#include <set>

#include <ATen/ops/cat.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/zeros.h>

#include "inference/checks/experience.h"
#include "inference/vectors.h"
#include "training/chunks.h"
#include "training/starting_weights.h"

namespace radask {
namespace {

constexpr std::int64_t neighbours = 6;
constexpr std::int64_t rememberedPerView = 2;
// The cosine of two wordings, about the mean of all remembered questions.
constexpr double sameQuestion = 0.6;

at::Tensor classTokens(const at::Tensor& tokens) { return unitRows(tokens.select(1, 0)).cpu(); }

}  // namespace

std::unique_ptr<Rehearsal> Rehearsal::forRun(const Learner& learner) {
  const auto& run = learner.run;
  const bool borrows = run.start.memory.empty();
  const auto& file = borrows ? run.borrowedMemory : run.start.memory;
  if (run.start.config.purpose != Purpose::Answering) return nullptr;
  if (run.options.retention == 0 || !startsWithAnswers(run) || file.empty()) return nullptr;
  auto memory = Memory::read(file);
  if (borrows) memory.pictures.reset();  // another encoder's tokens mean nothing to this fusion
  auto rehearsal = std::make_unique<Rehearsal>(run, std::move(memory));
  return rehearsal->taughtQuestions_.all().item<bool>() ? nullptr : std::move(rehearsal);
}

Rehearsal::Rehearsal(const TrainingRun& run, Memory memory)
    : teacher_(run, std::nullopt), pictures_(teacher_), texts_(teacher_), memory_(std::move(memory)) {
  if (memory_.pictures.defined()) {
    asked_ = at::zeros({memory_.pictures.size(0), std::ssize(memory_.questions)});
    const auto cells = memory_.pairs.select(1, 1).add(memory_.pairs.select(1, 0), asked_.size(1));
    asked_.view(-1).index_fill_(0, cells, 1);
  }
  markWhatIsTaught();
}

at::Tensor Rehearsal::meaningsOf(std::span<const std::string> questions) {
  std::vector<at::Tensor> means;
  for (const auto& question : questions) means.push_back(signatureOfQuestion(texts_({&question, 1}).values));
  return at::cat(means);
}

at::Tensor Rehearsal::neighboursOf(const at::Tensor& tokens) const {
  const auto likeness = classTokens(tokens).mm(classTokens(memory_.pictures).t());
  const auto nearest = std::get<1>(likeness.topk(std::min(neighbours, likeness.size(1))));
  return likeness.zero_().scatter_(1, nearest, 1);
}

void Rehearsal::markWhatIsTaught() {
  std::set<std::string> distinct;
  std::vector<View> views;
  for (const auto& example : teacher_.run.set.training) {
    distinct.insert(example.question);
    views.push_back({example.picture});
  }
  const auto remembered = meaningsOf(memory_.questions);
  const auto centre = remembered.mean(0);
  const auto taught = unitRows(meaningsOf(std::vector(distinct.begin(), distinct.end())).sub(centre));
  taughtQuestions_ = unitRows(remembered.sub(centre)).mm(taught.t()).amax(1).gt(sameQuestion);

  if (!memory_.pictures.defined()) return;
  taughtPictures_ = at::zeros({memory_.pictures.size(0)}, at::kBool);
  for (const auto some : inChunks(views, 64))
    taughtPictures_.logical_or_(neighboursOf(pictures_(some)).any(0));
}

Rehearsal::Probes Rehearsal::draw(std::span<const View> views) {
  constexpr double anyQuestion = 1e-3;  // the weight of one that no similar picture was asked
  auto tokens = pictures_(views);
  auto weights = at::zeros({std::ssize(views), std::ssize(memory_.questions)});
  auto isTaught = weights.new_ones({std::ssize(views)}, at::kBool);
  Probes probes{.remembered = tokens.slice(0, 0, 0)};
  if (memory_.pictures.defined()) {
    const auto chosen = at::randint(asked_.size(0), {rememberedPerView * std::ssize(views)}, at::kLong);
    probes.remembered = memory_.pictures.index_select(0, chosen).to(tokens.options());
    tokens = at::cat({tokens, probes.remembered});
    weights = neighboursOf(tokens).mm(asked_);
    isTaught = at::cat({isTaught, taughtPictures_.index_select(0, chosen)});
  }
  // The set's questions on pictures like its own are what the fine-tune is there to change.
  weights.add_(anyQuestion).masked_fill_(isTaught.unsqueeze(1).logical_and(taughtQuestions_), 0);
  for (const auto& index : weights.multinomial(1).unbind()) {
    probes.questions.push_back(memory_.questions[index.item<std::int64_t>()]);
  }
  probes.pooled = teacher_.model->pool(tokens, texts_(probes.questions));
  probes.logits = teacher_.model->answerHead.value()(probes.pooled);
  return probes;
}

}  // namespace radask
