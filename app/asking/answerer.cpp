#include "app/asking/answerer.h"

#include <algorithm>
#include <ranges>

#include "app/asking/equivalence.h"
#include "app/asking/side_wording.h"
#include "app/datasets/classes.h"
#include "app/datasets/scoring.h"
#include "app/worded.h"
#include "inference/error.h"

namespace radask {

Answerer::Answerer(StoredModel model, const Runtime& runtime)
    : model_(std::move(model)), engine_(model_.folder, runtime), speller_(model_.folder) {
  const auto& answers = model_.folder.answers;
  if (answers.empty()) {
    throw Error("The model in {} has learned no answers. Fine-tune it with radask train --from.",
                model_.folder.path.string());
  }
  for (int index = 0; index < std::ssize(answers); ++index) {
    for (const auto layout : {SideLayout::Facing, SideLayout::Unrelated}) {
      meanings_[layout][meaningOf(index, layout)].push_back(index);
    }
    mixesSides_ |= answers[index].sides == Sides::Image;
  }
}

void Answerer::checkQuestion(const QString& question) {
  constexpr int longestQuestion = 10'000;
  if (question.trimmed().isEmpty()) throw Error("The question is empty. Try \"Which organ is shown?\"");
  if (question.size() > longestQuestion) throw Error("The question has over {} characters.", longestQuestion);
}

Reply Answerer::ask(const Rendering& rendering, const QString& question, int candidates) {
  checkQuestion(question);
  const auto [text, slips] = speller_(question.toStdString());
  auto prediction = engine_.answer(rendering.picture, text);
  Answer answer{.askedAt = QDateTime::currentDateTimeUtc(),
                .picture = rendering.name,
                .question = question,
                .model = model_.name,
                .candidates = rank(prediction, rendering.sides, candidates),
                .modelHash = model_.hash,
                .precision = QString::fromUtf8(nameOf(engine_.runtime().precision)),
                .version = RADASK_VERSION,
                .withheld = prediction.doubt ? reasonFor(*prediction.doubt) : QString(),
                .isCalibrated = prediction.isCalibrated};
  if (model_.folder.config.purpose == Purpose::Labelling &&
      scoringKey(question) != scoringKey(labellingQuestion)) {
    answer.withheld =
        worded("This model is a classifier, and reads no questions. Ask \"{}\" to see its labels.",
               labellingQuestion);
  }
  for (const auto& [typed, meant] : slips) answer.warnings << worded("“{}” was read as “{}”.", typed, meant);
  if (engine_.hasLeftGpu())
    answer.warnings << "The GPU ran out of memory, so the CPU answers until the model is loaded again.";
  if (prediction.truncated) answer.warnings << "The question is too long: the model read only its beginning.";
  if (prediction.hasUncountedFinding) {
    answer.warnings
        << "This model does not record how often it has seen this finding, so a \"no\" may be a guess.";
  }
  if (mixesSides_ && asksAboutPatientSide(QString::fromStdString(text))) {
    answer.warnings << "In the questions this model learned from, left and right sometimes mean the image's "
                       "sides. Check which side it answered for.";
  }
  return {std::move(answer), std::move(prediction)};
}

Dependence Answerer::dependenceOf(const QString& question, const Candidate& candidate) {
  const auto others = engine_.answersOnOtherPictures(spelled(question));
  const auto meaning = [&](int index) { return meaningOf(index, SideLayout::Facing); };
  return {static_cast<int>(others.size()),
          static_cast<int>(std::ranges::count(others, meaning(candidate.index), meaning))};
}

std::string Answerer::meaningOf(int index, SideLayout layout) const {
  const auto wording = wordAnswer(model_.folder.answers[index], layout).toStdString();
  return joinsSynonyms(model_.folder.config) ? equivalenceKey(wording) : wording;
}

std::vector<Candidate> Answerer::rank(const Prediction& prediction, SideLayout layout, int count) const {
  const auto logit = [&](int index) { return prediction.logits[index]; };
  const auto fits = [&](int index) {
    return prediction.fitting.empty() || std::ranges::contains(prediction.fitting, index);
  };
  std::vector<Candidate> candidates;
  for (const auto& indices : meanings_.at(layout) | std::views::values) {
    auto fitting = indices | std::views::filter(fits);
    if (fitting.empty()) continue;
    double confidence = 0;
    for (const int index : indices) confidence += prediction.confidences[index];
    candidates.push_back(
        {.confidence = std::min(confidence, 1.0), .index = std::ranges::max(fitting, {}, logit)});
  }
  const auto kept = std::min<std::ptrdiff_t>(count, std::ssize(candidates));
  std::ranges::partial_sort(
      candidates, candidates.begin() + kept, std::greater(),
      [&](const Candidate& candidate) { return std::pair(candidate.confidence, logit(candidate.index)); });
  candidates.resize(kept);
  for (auto& candidate : candidates) {
    const auto& known = model_.folder.answers[candidate.index];
    candidate.answer = wordAnswer(known, layout);
    candidate.label = QString::fromStdString(known.label);
  }
  return candidates;
}

}  // namespace radask
