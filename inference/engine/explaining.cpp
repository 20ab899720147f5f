#include <algorithm>
#include <numeric>
#include <sstream>

#include <ATen/ops/cat.h>
#include <ATen/ops/pad_sequence.h>
#include <ATen/ops/tensor.h>

#include "inference/engine/engine_state.h"
#include "inference/engine/outputs.h"
#include "inference/explain/attention_map.h"
#include "inference/explain/grad_cam.h"
#include "inference/explain/hiding.h"
#include "inference/explain/occlusion.h"
#include "inference/explain/tap_maps.h"
#include "inference/weights/memory.h"

// The Engine's maps and checks.

namespace radask {
namespace {

/// The log-odds of an answer's `synonyms` against the other answers that fit the question.
Score oddsOf(std::vector<int> synonyms, std::vector<int> fitting) {
  return [synonyms = std::move(synonyms), fitting = std::move(fitting)](const at::Tensor& logits) {
    const auto own = at::tensor(synonyms).to(logits.device(), at::kLong);
    const auto others = onlyFitting(logits, fitting).index_fill(1, own, -1e4);
    return logits.index_select(1, own).logsumexp(1).sub(others.logsumexp(1));
  };
}

}  // namespace

MapMethod Engine::usualMap() const { return state_->judge.usualMap(); }

at::Tensor Engine::State::mapOf(const CachedPicture& picture, const Tokens& text, const Score& score,
                                const MapOptions& options) const {
  if (options.method == MapMethod::Occlusion) {
    const auto logitsOf = [&](const Picture& square) { return model->answer(encodeSquare(square), text); };
    return occlusionMap(picture.square.picture, logitsOf, score);
  }
  const bool showsAttention = options.method == MapMethod::Attention;
  if (const auto* mmbert = dynamic_cast<const Mmbert*>(model.get())) {
    const auto pixels = pixelsOf(picture.square.picture);
    if (showsAttention) return attentionMap(*mmbert, pixels, text);
    return gradCam(*mmbert, pixels, text, score, options.layer);
  }
  const auto& m3ae = dynamic_cast<const M3ae&>(*model);
  if (!showsAttention) return gradCam(m3ae, picture.image, text, score, options.layer);
  return options.rival ? favouringAttention(m3ae, picture.image, text, score)
                       : attentionMap(m3ae, picture.image, text, score);
}

HeatMap Engine::explain(const Picture& picture, std::string_view question, int answer, MapOptions options) {
  options.method = options.method.value_or(usualMap());
  // A model that reads no text has no attention to show, and MMBERT's does not depend on the answer.
  const auto& config = state_->folder.config;
  if (options.method == MapMethod::Attention &&
      (config.purpose == Purpose::Labelling || (config.mmbert && options.rival)))
    options.method = MapMethod::GradCam;
  auto score = oddsOf(state_->judge.synonymsOf(answer), state_->judge.read(question).fitting);
  if (options.method == MapMethod::GradCam)
    score = [=](const at::Tensor& logits) { return logits.select(1, answer); };
  if (options.rival) score = oddsOf({answer}, {*options.rival});

  return withRoom([&] {
    const auto& cached = state_->encoded(picture);
    const auto map =
        state_->mapOf(cached, state_->model->textEncoder(state_->idsOf(question)), score, options);
    return HeatMap{static_cast<int>(map.size(0)), toVector(map), cached.square.region, *options.method};
  });
}

MapCheck Engine::checkMap(const Picture& picture, std::string_view question, int answer, const HeatMap& map) {
  return withRoom([&] {
    constexpr double flatMean = 0.6;
    const auto& cached = state_->encoded(picture);
    const auto hidden = withHidden(cached.square.picture, hottestFifthOf({map.side, map.values}));
    const auto before = state_->predict(cached.image, question);
    const auto after = state_->predict(state_->encodeSquare(hidden), question);

    const double mean =
        std::reduce(map.values.begin(), map.values.end()) / static_cast<float>(map.values.size());
    const auto synonyms = state_->judge.synonymsOf(answer);
    MapCheck check{.isFlat = mean == 0 || mean > flatMean};
    for (const int synonym : synonyms) {
      check.confidence += before.confidences[synonym];
      check.confidenceHidden += after.confidences[synonym];
    }
    const auto gives = [&](const Prediction& prediction) {
      return std::ranges::count(synonyms, prediction.best) > 0;
    };
    check.hidingMatters = (gives(before) && !gives(after)) || check.confidenceHidden < check.confidence / 2;
    return check;
  });
}

std::vector<WordWeight> Engine::weighWords(const Picture& picture, std::string_view question, int answer) {
  return withRoom([&] {
    const auto& model = *state_->model;
    std::vector<WordWeight> words;
    std::istringstream spaced{std::string(question)};
    for (std::string word; std::ssize(words) < model.config.textEncoder.maxTokens && spaced >> word;)
      words.push_back({word});

    std::vector<at::Tensor> ids;
    std::vector<std::int64_t> lengths;
    for (std::size_t leftOut = 0; leftOut <= words.size(); ++leftOut) {  // the last leaves none out
      std::string rest;
      for (std::size_t i = 0; i < words.size(); ++i) {
        if (i != leftOut) rest += (rest.empty() ? "" : " ") + words[i].word;
      }
      lengths.push_back(ids.emplace_back(state_->idsOf(rest)[0]).size(0));
    }
    const auto text =
        model.textEncoder(at::pad_sequence(ids, /*batch_first=*/true), paddingMask(lengths, state_->backend));
    const auto image =
        model.poolPatches(state_->encoded(picture).image.tokens).repeat({std::ssize(ids), 1, 1});
    const auto odds = oddsOf(state_->judge.synonymsOf(answer),
                             state_->judge.read(question).fitting)(model.answerLogits(image, text));
    const auto weights = toVector(scaledToPeak(odds[-1].sub(odds)));
    for (std::size_t i = 0; i < words.size(); ++i) words[i].weight = weights[i];
    return words;
  });
}

std::vector<int> Engine::answersOnOtherPictures(std::string_view question) {
  return withRoom([&] {
    constexpr std::int64_t remembered = 14;
    constexpr std::size_t cachedQuestions = 10'000;
    const auto& model = *state_->model;
    auto& others = state_->otherPictures;
    auto& answers = state_->answersOnOthers;
    if (const auto known = answers.find(question); known != answers.end()) return known->second;
    if (!others.defined()) {
      std::vector<at::Tensor> tokens;
      for (const std::uint8_t level : {0, 128}) {
        tokens.push_back(
            model.poolPatches(state_->encodeSquare(state_->squareOf({1, 1, 1, {level}}).picture).tokens));
      }
      if (!state_->folder.memory.empty())
        tokens.push_back(Memory::readSample(state_->folder.memory, remembered).to(tokens.front().options()));
      others = at::cat(tokens);
    }
    const auto text = model.textEncoder(state_->idsOf(question)).values.repeat({others.size(0), 1, 1});
    const auto logits = model.answerLogits(others, {text});
    const auto best =
        toVector(onlyFitting(logits, state_->judge.read(question).fitting).argmax(1).to(at::kFloat));
    if (answers.size() == cachedQuestions) answers.clear();
    return answers[std::string(question)] = {best.begin(), best.end()};
  });
}

}  // namespace radask
