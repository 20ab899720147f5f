#include "app/evaluation/evaluation.h"

#include "app/asking/answerer.h"
#include "app/asking/side_wording.h"
#include "app/datasets/fingerprint.h"
#include "app/datasets/scoring.h"
#include "app/datasets/trained_pictures.h"
#include "app/worked_ahead.h"
#include "inference/error.h"
#include "training/labelling/auc.h"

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
    if (const auto category = expertCategoryOf(question); !category.isEmpty()) {
      evaluation.expertCategories[category].tally.count(result.right);
      evaluation.expertCategories[category].bleuSum += result.bleu;
      if (!result.expert.isEmpty()) evaluation.router.count(result.expert == category);
    }
    evaluation.baseline.count(result.guessedRight);
    evaluation.bleu += result.bleu / static_cast<double>(exam.questions.size());
    evaluation.overlap.count(result.overlap);
    (result.withheld ? evaluation.withheld : evaluation.answered).count(result.right);
    forecasts.push_back({result.best.confidence, result.right});
  }
  evaluation.reliability = reliabilityOf(std::move(forecasts));
}

/// Gathers a classifier's scores label by label.
class LabelScores {
 public:
  explicit LabelScores(const ModelFolder& model) : model_(model) {}

  void add(const Prediction& prediction, const Question& question) {
    if (model_.config.purpose == Purpose::Answering) return;
    // A sigmoid would round its surest scores into ties.
    const auto& scores =
        model_.config.scoring == Scoring::Sigmoid ? prediction.logits : prediction.confidences;
    for (std::size_t index = 0; index < scores.size(); ++index) {
      const auto label = QString::fromStdString(model_.answers[index].label);
      if (label != noLabel) cases_[label].push_back({scores[index], isRight(label, question.answers)});
    }
  }

  [[nodiscard]] std::map<QString, double> areas() const {
    std::map<QString, double> areas;
    for (const auto& [label, cases] : cases_) {
      if (const auto area = areaUnderRoc(cases)) areas[label] = *area;
    }
    return areas;
  }

 private:
  const ModelFolder& model_;
  std::map<QString, std::vector<ScoredCase>> cases_;
};

}  // namespace

Evaluation evaluate(Answerer& answerer, const Exam& exam, bool blankPictures,
                    const std::function<void(double)>& progress) {
  const auto trained = TrainedPictures::read(answerer.model().folder.path);
  Evaluation evaluation{.results = std::vector<QuestionResult>(exam.questions.size()),
                        .overlap = {.complete = trained.isComplete()}};
  LabelScores labels(answerer.model().folder);
  double done = 0;
  const auto pictureOf = [&](const auto& group) {
    auto rendering =
        blankPictures ? Rendering{.picture = {1, 1, 1, {0}}} : exam.questions[group.front()].picture.render();
    const auto overlap = trained.overlapWith(fingerprint(rendering.picture));
    return std::pair(std::move(rendering), overlap);
  };
  for (const auto& [group, picture] : workedAhead(groupByPicture(exam.questions), pictureOf)) {
    std::optional<Rendering> rendering;
    auto overlap = Overlap::None;
    try {
      std::tie(rendering, overlap) = picture.get();
    } catch (const Error& error) {
      evaluation.failures[exam.questions[group.front()].picture.path] = error.what();
    }
    for (const auto index : group) {
      progress(done++ / static_cast<double>(exam.questions.size()));
      const auto& question = exam.questions[index];
      auto& result = evaluation.results[index];
      result = {.guessedRight = exam.guess.isRightOn(question), .overlap = overlap};
      if (!rendering) continue;
      const auto [answer, prediction] = answerer.ask(*rendering, question.text, 1);
      labels.add(prediction, question);
      result.expert = QString::fromStdString(prediction.category);
      result.best = answer.candidates[0];
      result.withheld = !answer.withheld.isEmpty();
      result.right = answers(result.best, question);
      result.bleu = bleu(result.best.label, question.answers);
    }
  }
  sumUp(evaluation, exam);
  evaluation.areasUnderRoc = labels.areas();
  return evaluation;
}

}  // namespace radask
