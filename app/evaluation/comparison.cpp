#include "app/evaluation/comparison.h"

#include "app/worded.h"

namespace radask {

Comparison compare(const Exam& exam, bool published, std::array<ComparedModel, 2> models,
                   const std::array<Evaluation, 2>& evaluations) {
  Comparison comparison{.models = std::move(models), .dataset = exam.dataset, .split = exam.split};
  for (std::size_t index = 0; index < exam.questions.size(); ++index) {
    const auto& question = exam.questions[index];
    const auto& first = evaluations[0].results[index];
    const auto& second = evaluations[1].results[index];
    const bool trainedOn = std::max(first.overlap, second.overlap) == Overlap::SamePicture;
    const bool heldOut =
        exam.meantForTest[index] && isUnbiased(question.picking) && (published || !trainedOn);
    comparison.all.count(first.right, second.right, first.guessedRight);
    if (heldOut) comparison.heldOut.count(first.right, second.right, first.guessedRight);
    if (first.right == second.right) continue;
    comparison.changed.push_back({question.picture,
                                  question.text,
                                  question.answers.front(),
                                  {first.best.answer, second.best.answer},
                                  second.right,
                                  heldOut});
  }
  return comparison;
}

QString Comparison::verdict() const {
  constexpr int enoughToSeeTenPoints = 100;  // a 95% interval then reaches no further
  const int questions = heldOut.first.questions;
  if (heldOut.pValue() < 0.05) {
    return worded("{} is {} than {}: it fixed {} and broke {} of {} held-out cases ({}).", models[1].name,
                  heldOut.fixed > heldOut.broken ? "better" : "worse", models[0].name, heldOut.fixed,
                  heldOut.broken, questions, pValueText(heldOut.pValue()));
  }
  if (questions < enoughToSeeTenPoints) {
    return worded(
        "Too few held-out cases to tell: {}. Review more cases picked at random, or compare on a data "
        "set's test split.",
        questions);
  }
  return worded("No clear difference: {} fixed {} and broke {} of {} held-out cases ({}).", models[1].name,
                heldOut.fixed, heldOut.broken, questions, pValueText(heldOut.pValue()));
}

QStringList Comparison::cautions() const {
  QStringList lines;
  if (const int others = all.first.questions - heldOut.first.questions; others > 0) {
    lines << worded(
        "Not held out: {} of {} cases. They were learned from, or not picked at random, so almost any change "
        "looks like a gain.",
        others, all.first.questions);
  }
  if (models[0].overlap == models[1].overlap && models[0].overlap.complete) {
    lines << models[0].overlap.text("both models", "cases");
  } else {
    for (const auto& model : models) lines << model.overlap.text(model.name, "cases");
  }
  lines.removeAll(QString());
  return lines;
}

std::string pValueText(double pValue) {
  return pValue < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", pValue);
}

}  // namespace radask
