#include "training/retrieval/retrieval_task.h"

#include <algorithm>

#include <ATen/Context.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/linspace.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include "inference/json_file.h"
#include "inference/retrieval/retriever.h"
#include "training/chunks.h"
#include "training/retrieval/closed_form.h"

namespace radask {
namespace {

constexpr double impossible = -1e4;  // a logit
constexpr std::size_t mostValidationPairs = 2000;

/// [B, B]: two examples with the same picture or the same caption are not each other's negatives.
at::Tensor partnersAmong(std::span<const Example* const> examples) {
  std::vector<std::uint8_t> flags;
  for (const auto* first : examples) {
    for (const auto* second : examples)
      flags.push_back(first->picture == second->picture || first->question == second->question);
  }
  return at::tensor(flags).view({std::ssize(examples), -1}).to(at::kBool);
}

at::Tensor contrastiveLoss(const at::Tensor& logits, const at::Tensor& arePartners) {
  const auto targets = arePartners.div(arePartners.sum(1, /*keepdim=*/true));
  return logits.log_softmax(1).add(logits.t().log_softmax(1)).mul(targets).sum(1).mean().neg().div(2);
}

/// Cross-entropy for candidates [..., N] of which the first is the right one.
at::Tensor firstIsRightLoss(const at::Tensor& logits) {
  return logits.log_softmax(-1).select(-1, 0).mean().neg();
}

}  // namespace

RetrievalTask::RetrievalTask(const Learner& learner)
    : learner_(learner),
      set_(learner.run.set),
      heads_(learner.searchHeads.value()),
      pictures_(learner),
      texts_(learner),
      headsAreNew_(learner.run.start.searchHeads.empty()),
      hasTraits_(std::ranges::any_of(set_.training, [](const auto& each) { return !each.answers.empty(); })) {
  if (headsAreNew_) startHeads();
}

void RetrievalTask::startHeads() {
  constexpr std::size_t mostDraws = 20'000;
  constexpr float weightOfMadeSentence = 0.3F;  // it is cruder than a caption
  const c10::AutoGradMode unrecorded(false);
  const auto& run = learner_.run;
  const auto& tensors = learner_.parameters.tensors();
  if (const auto& matchHead = learner_.model->matchHead) {
    tensors.at("search.rank.weight").detach().copy_(matchHead->weight()[1]);
    tensors.at("search.rank.bias").detach().copy_(matchHead->bias()[1]);
  }

  std::vector<Draw> draws;
  std::vector<float> weights;
  const std::size_t examples = set_.training.size();
  const std::size_t all = examples * (learner_.learns(Tuning::Adapters) ? 1 : run.options.views);
  for (std::size_t index = 0; index < all; index += 1 + all / mostDraws) {
    draws.push_back({static_cast<int>(index % examples), static_cast<int>(index / examples)});
    weights.push_back(set_.training[index % examples].answers.empty() ? 1 : weightOfMadeSentence);
  }
  const auto longest = SearchHeads::forCaptions(learner_.model->config.textEncoder).maxTokens;
  const auto padded = [&](const at::Tensor& rows) {
    return at::constant_pad_nd(rows, {0, longest - rows.size(1)});
  };
  std::vector<at::Tensor> pictures, meanings, words, wordWeights;
  for (const auto some : inChunks(draws, run.options.passSize)) {
    run.onEncoding(1);
    const auto pass = encode(some);
    pictures.push_back(pass.pictureSummary);
    meanings.push_back(pass.textSummary.meaning);
    words.push_back(padded(pass.textSummary.words));
    wordWeights.push_back(padded(pass.textSummary.weights));
  }
  const TextSummary texts{at::cat(meanings), at::cat(words), at::cat(wordWeights)};
  const auto counts = at::tensor(weights);
  startInClosedForm(tensors, at::cat(pictures), texts, counts);

  // Popularity is measured on real captions, if there are any.
  const auto captions =
      heads_.shared(texts).cpu().index_select(0, counts.eq(counts.max()).nonzero().flatten());
  const auto evenly =
      at::linspace(0, captions.size(0) - 1, SearchHeads::sampledCaptions).round().to(at::kLong);
  tensors.at("search.standard.captions").copy_(captions.index_select(0, evenly));
}

RetrievalTask::Pass RetrievalTask::encode(std::span<const Draw> draws) {
  Pass pass;
  std::vector<View> views;
  std::vector<std::string> captions;
  std::vector<TokenIds> ids;
  for (const auto& [index, view] : draws) {
    const auto& example = *pass.examples.emplace_back(&set_.training[index]);
    views.push_back({example.picture, view});
    captions.push_back(example.question);
    ids.push_back((*learner_.tokenizer)(example.question).ids);
  }
  pass.pictures = pictures_(views);
  pass.texts = texts_(captions);
  pass.pictureSummary = summarisePictures(pass.pictures);
  pass.textSummary = summariseTexts(pass.texts.values, ids);
  return pass;
}

at::Tensor RetrievalTask::loss(std::span<const Draw> draws) {
  if (learner_.run.options.randomNegatives > 0) {
    std::vector<at::Tensor> logits;
    for (const auto& [example, view] : draws)
      logits.push_back(againstRandomCaptions(set_.training[example], view, set_.training));
    return firstIsRightLoss(at::stack(logits));
  }
  const auto pass = encode(draws);
  const auto texts = heads_.shared(pass.textSummary);
  const auto logits = heads_.shared(pass.pictureSummary).mm(texts.t()).div(cosinePerLogit);
  const auto arePartners = partnersAmong(pass.examples).to(logits.device());
  const auto total =
      contrastiveLoss(logits, arePartners).add(hardNegativeLoss(pass, logits.detach(), arePartners));
  // Another set numbers its traits differently, so inherited ones stay as they are.
  return headsAreNew_ ? total.add(traitLoss(pass, texts.detach())) : total;
}

at::Tensor RetrievalTask::traitLoss(const Pass& pass, const at::Tensor& textEmbeddings) const {
  const auto traits = heads_.traits(pass.pictureSummary);
  // Without answers, the captions' strongest directions stand in for them.
  if (!hasTraits_) return traits.sub(textEmbeddings.slice(1, 0, traits.size(1))).square().sum(1).mean();
  auto targets = at::zeros(traits.sizes());
  for (std::int64_t row = 0; const auto* example : pass.examples) {
    for (const int trait : example->answers) {
      if (trait < SearchHeads::traitCount) targets[row][trait] = 1;
    }
    ++row;
  }
  targets = targets.to(traits.device());
  return traits.sub(targets).square().sum(1).mul(targets.amax(1)).mean();
}

at::Tensor RetrievalTask::hardNegativeLoss(const Pass& pass, const at::Tensor& logits,
                                           const at::Tensor& arePartners) const {
  constexpr std::int64_t mostAnchors = 16;  // each takes five passes through the fusion
  const auto negatives = std::min<std::int64_t>(2, logits.size(0));
  const auto open = logits.masked_fill(arePartners, impossible);
  const auto hardest = [&](const at::Tensor& rows) {
    return std::get<1>(rows.slice(0, 0, mostAnchors).topk(negatives));
  };
  const auto hardCaptions = hardest(open);
  const auto own = hardCaptions.new_ones({hardCaptions.size(0), 1}).cumsum(0).sub(1);
  const auto owns = own.expand_as(hardCaptions);
  const auto pictures = at::cat({own, owns, hardest(open.t())}, 1);
  const auto captions = at::cat({own, hardCaptions, owns}, 1);

  const auto take = [](const at::Tensor& all, const at::Tensor& rows) {
    return all.defined() ? all.index_select(0, rows.flatten()) : all;
  };
  const auto& model = *learner_.model;
  const auto pooled = model.pool(take(pass.pictures, pictures),
                                 {take(pass.texts.values, captions), take(pass.texts.mask, captions)});
  // A small pass may have too few negatives, and partners fill their places.
  const auto areFillers = arePartners.take(pictures.mul(logits.size(0)).add(captions));
  areFillers.select(1, 0).fill_(false);
  return firstIsRightLoss(heads_.rank(pooled).view_as(pictures).masked_fill(areFillers, impossible));
}

at::Tensor RetrievalTask::againstRandomCaptions(const Example& example, int view,
                                                std::span<const Example> all) {
  std::vector<std::string> captions(1 + learner_.run.options.randomNegatives, example.question);
  for (std::size_t drawn = 1; drawn < captions.size(); ++drawn)
    captions[drawn] = all[at::randint(std::ssize(all), {}, at::kLong).item<std::int64_t>()].question;
  const auto picture =
      pictures_(std::array{View{example.picture, view}}).expand({std::ssize(captions), -1, -1});
  return heads_.rank(learner_.model->pool(picture, texts_(captions)));
}

StageRecalls RetrievalTask::validationRecalls(int rerankDepth) {
  std::vector<CaptionPair> pairs;
  pairs.reserve(set_.validation.size());
  for (const auto& example : set_.validation) pairs.push_back({example.picture, example.question});
  pairs.resize(std::min(pairs.size(), mostValidationPairs));
  const SearchModel model(*learner_.model, learner_.parameters.backend(), heads_);
  const RecallPool pool(
      model, pairs, [&](int picture) { return pictures_(std::array{View{picture}})[0]; },
      [&](const std::string& caption) {
        return EncodedText{(*learner_.tokenizer)(caption).ids, texts_({&caption, 1}).values[0]};
      });
  return pool.score({.rerankDepth = rerankDepth});
}

double RetrievalTask::validationAccuracy() {
  if (learner_.run.options.randomNegatives == 0) {
    const auto recall = validationRecalls(0).embeddings.value();
    return (recall.textToImage.back() + recall.imageToText.back()) / 2;
  }
  at::manual_seed(learner_.run.options.seed);  // the same negatives after every epoch
  const auto winners = std::ranges::count_if(set_.validation, [&](const Example& example) {
    const auto logits = againstRandomCaptions(example, 0, set_.validation);
    return logits[0].ge(logits.max()).item<bool>();
  });
  return static_cast<double>(winners) / static_cast<double>(set_.validation.size());
}

Validation RetrievalTask::validate() {
  const double accuracy = validationAccuracy();
  return {accuracy, {{"accuracy", accuracy}}};
}

void RetrievalTask::write(const Path& folder) {
  constexpr double leastGain = 0.01;  // less is chance, and not worth a second stage's time
  if (set_.validation.empty()) return;
  const auto recalls = validationRecalls(usualRerankDepth);
  const double before = recalls.embeddings.value().mean();
  const double after = recalls.reranked.value().mean();
  writeJson(
      folder / Retriever::findingsFile,
      {{"reranks", after >= before + leastGain}, {"meanRecall", before}, {"meanRecallReranked", after}});
}

}  // namespace radask
