#include "training/pretraining/pretraining_task.h"

#include <ATen/Context.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/pad_sequence.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randperm.h>
#include <ATen/ops/tensor.h>

#include "inference/error.h"
#include "training/chunks.h"
#include "training/pretraining/samples.h"

namespace radask {
namespace {

constexpr std::size_t mostValidationPairs = 2048;
constexpr std::size_t samplesShown = 3;

int drawBelow(std::size_t end) {
  return at::randint(static_cast<std::int64_t>(end), {}, at::kLong).item<int>();
}

/// A new word head would else make the fusion carry these frequencies, and so give the same output for every
/// pair.
void startAtWordFrequencies(const Learner& learner) {
  constexpr std::size_t mostCaptions = 20'000;
  const auto bias = learner.parameters.tensors().at("pretraining.words.output.bias").detach();
  if (bias.any().item<bool>()) return;
  std::vector<float> counts(bias.numel(), 0.1F);
  const auto& examples = learner.run.set.training;
  for (std::size_t index = 0; index < examples.size(); index += examples.size() / mostCaptions + 1) {
    for (const auto id : learner.tokenizer->split(examples[index].question)) ++counts[id];
  }
  bias.copy_(at::tensor(counts).log());
}

}  // namespace

PretrainingTask::PretrainingTask(const Learner& learner)
    : learner_(learner),
      model_(*learner.model),
      heads_(learner.pretrainingHeads.value()),
      options_(learner.run.options),
      pictures_(learner),
      texts_(learner) {
  if (heads_.words && !model_.config.mmbert) startAtWordFrequencies(learner);
}

std::int64_t PretrainingTask::length(int example) {
  return texts_.length(learner_.run.set.training[example].question);
}

void PretrainingTask::count(Pass& pass, const std::string& objective, const at::Tensor& loss, double weight) {
  pass.loss = pass.loss.defined() ? pass.loss.add(loss, weight) : loss.mul(weight);
  pass.measures[objective + "_loss"] = loss.item<double>();
}

void PretrainingTask::guessMaskedWords(Pass& pass) {
  const auto& tokenizer = *learner_.tokenizer;
  const auto& config = model_.config;
  std::vector<MaskedText> texts;
  std::vector<at::Tensor> ids, labels;
  std::vector<std::int64_t> lengths;
  for (const auto& caption : pass.captions) {
    const auto& text = texts.emplace_back(
        config.mmbert ? maskKeywords(caption, tokenizer, learner_.run.set.keywords, options_.maskedWords)
                      : maskAtRandom(caption, tokenizer, config.textEncoder, options_.maskedWords));
    ids.push_back(at::tensor(text.ids));
    labels.push_back(at::tensor(text.labels));
    lengths.push_back(std::ssize(text.ids));
  }
  const auto text = model_.textEncoder(at::pad_sequence(ids, /*batch_first=*/true),
                                       paddingMask(lengths, learner_.parameters.backend()));
  const auto guessed = guessWords(*heads_.words, fusedWords(model_, pictures_(pass.views), text),
                                  at::pad_sequence(labels, /*batch_first=*/true, notMasked));
  count(pass, "mlm", guessed.loss, options_.mlm);
  pass.measures["mlm_accuracy"] = guessed.accuracy;

  std::span guesses(guessed.guesses.const_data_ptr<std::int64_t>(), guessed.guesses.numel());
  for (std::size_t row = 0; row < pass.samples.size(); ++row)
    pass.samples[row].tokens =
        spellOut(texts[row], config.mmbert ? MmbertConfig::firstWord : 1, guesses, tokenizer);
}

void PretrainingTask::restoreMaskedPatches(Pass& pass) {
  const auto& config = model_.config.imageEncoder;
  const std::int64_t side = config.gridSide();
  const auto kept = drawKeptPatches(std::ssize(pass.views), side * side, options_.maskedPatches);
  const auto restored =
      restorePatches(dynamic_cast<const M3ae&>(model_), *heads_.patches, pictures_.pixels(pass.views), kept,
                     texts_(pass.captions), options_.mimRound);
  count(pass, "mim", restored.loss, options_.mim);
  for (std::int64_t row = 0; auto& sample : pass.samples) addPatches(sample, restored, row++, config);
}

void PretrainingTask::matchPairs(Pass& pass) {
  // Half of the pairs stay true. The odd one tosses a coin, or a pass of one would never be.
  const auto pairs = std::ssize(pass.views);
  const auto isTrue = at::randperm(pairs, at::kLong).lt((pairs + drawBelow(2)) / 2);
  auto views = pass.views;
  for (std::int64_t row = 0; row < pairs; ++row) {
    if (!isTrue.const_data_ptr<bool>()[row])
      views[row].picture = pass.others[drawBelow(pass.others.size())].picture;
  }
  const auto logits = model_.matchHead.value()(model_.pool(pictures_(views), texts_(pass.captions)));
  const auto labels = isTrue.to(logits.device(), at::kLong);
  count(pass, "itm", at::cross_entropy_loss(logits, labels), options_.itm);
  pass.measures["itm_accuracy"] = logits.argmax(1).eq(labels).mean(at::kFloat).item<double>();
}

void PretrainingTask::run(Pass& pass) {
  for (std::size_t row = 0; row < pass.samples.size(); ++row) {
    pass.samples[row] = {
        .original = pictureOf(pictures_.pixels({&pass.views[row], 1})[0], model_.config.imageEncoder),
        .tokens = {{pass.captions[row]}}};
  }
  if (heads_.words) guessMaskedWords(pass);
  if (heads_.patches) restoreMaskedPatches(pass);
  if (options_.itm > 0 && !model_.config.mmbert) matchPairs(pass);
  if (!pass.loss.defined())
    throw Error("Every objective is switched off. Give mlm, mim or itm a weight above 0.");
}

at::Tensor PretrainingTask::loss(std::span<const Draw> draws) {
  Pass pass{learner_.run.set.training};
  for (const auto& [example, view] : draws) {
    pass.views.push_back({pass.others[example].picture, view});
    pass.captions.push_back(pass.others[example].question);
  }
  run(pass);
  return pass.loss;
}

Validation PretrainingTask::validate() {
  at::manual_seed(options_.seed);  // the same masks and false pairs after every epoch
  const std::span all(learner_.run.set.validation);
  const auto examples = all.first(std::min(all.size(), mostValidationPairs));
  Validation validation;
  auto& [score, measures, samples] = validation;
  for (const auto some : inChunks(examples, options_.passSize)) {
    Pass pass{all};
    for (const auto& example : some) {
      pass.views.push_back({example.picture});
      pass.captions.push_back(example.question);
    }
    pass.samples.resize(std::min(some.size(), samplesShown - samples.size()));
    run(pass);
    pass.measures["loss"] = pass.loss.item<double>();
    for (const auto& [name, value] : pass.measures)
      measures[name] += value * static_cast<double>(some.size()) / static_cast<double>(examples.size());
    std::ranges::move(pass.samples, std::back_inserter(samples));
  }
  const auto measured = [&](const char* name) { return measures.contains(name) ? measures[name] : 0; };
  score = model_.config.mmbert ? -measured("loss")
                               : measured("mlm_accuracy") + measured("itm_accuracy") - measured("mim_loss");
  return validation;
}

}  // namespace radask
