#include "app/evaluation/evaluation.h"

#include "app/asking/answerer.h"
#include "app/asking/side_wording.h"
#include "app/datasets/fingerprint.h"
#include "app/datasets/scoring.h"
#include "app/datasets/trained_pictures.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Published scores compare labels. A verdict on a kept picture is about the side that the user was shown.
bool answers(const Candidate& candidate, const Question& question) {
  const auto& expected = question.answers.front();
  if (!question.picture.layout || !hasBareSide(expected)) return isRight(candidate.label, question.answers);
  return isRight(candidate.answer,
                 {wordAnswer({expected.toStdString(), question.sides}, *question.picture.layout)});
}

void sumUp(Evaluation& evaluation, const Exam& exam) {
  std::vector<Forecast> forecasts;
  for (std::size_t index = 0; index < exam.questions.size(); ++index) {
    const auto& question = exam.questions[index];
    const auto& result = evaluation.results[index];
    evaluation.all.count(result.right);
    (question.closed ? evaluation.closed : evaluation.open).count(result.right);
    if (!question.category.isEmpty()) evaluation.categories[question.category].count(result.right);
    evaluation.baseline.count(result.guessedRight);
    evaluation.bleu += result.bleu / static_cast<double>(exam.questions.size());
    evaluation.overlap.count(result.overlap);
    (result.withheld ? evaluation.withheld : evaluation.answered).count(result.right);
    forecasts.push_back({result.best.confidence, result.right});
  }
  evaluation.reliability = reliabilityOf(std::move(forecasts));
}

}  // namespace

Evaluation evaluate(Answerer& answerer, const Exam& exam, bool blankPictures,
                    const std::function<void(double)>& progress) {
  const auto trained = TrainedPictures::read(answerer.model().folder.path);
  Evaluation evaluation{.results = std::vector<QuestionResult>(exam.questions.size()),
                        .overlap = {.complete = trained.isComplete()}};
  double done = 0;
  for (const auto& group : groupByPicture(exam.questions)) {
    const auto& request = exam.questions[group.front()].picture;
    std::optional<Rendering> rendering;
    try {
      rendering = blankPictures ? Rendering{.picture = {1, 1, 1, {0}}} : request.render();
    } catch (const Error& error) {
      evaluation.failures[request.path] = error.what();
    }
    const auto overlap = rendering ? trained.overlapWith(fingerprint(rendering->picture)) : Overlap::None;
    for (const auto index : group) {
      progress(done++ / static_cast<double>(exam.questions.size()));
      const auto& question = exam.questions[index];
      auto& result = evaluation.results[index];
      result = {.guessedRight = exam.guess.isRightOn(question), .overlap = overlap};
      if (!rendering) continue;
      const auto answer = answerer.ask(*rendering, question.text, 1).answer;
      result.best = answer.candidates[0];
      result.withheld = !answer.withheld.isEmpty();
      result.right = answers(result.best, question);
      result.bleu = bleu(result.best.label, question.answers);
    }
  }
  sumUp(evaluation, exam);
  return evaluation;
}

}  // namespace radask
