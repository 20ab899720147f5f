#include "app/evaluation/evaluation.h"

#include <cmath>

#include "app/asking/answerer.h"
#include "app/datasets/scoring.h"
#include "inference/error.h"

namespace radask {

std::optional<double> Tally::accuracy() const {
  return questions == 0 ? std::nullopt : std::optional(static_cast<double>(right) / questions);
}

std::array<double, 2> Tally::interval() const {
  constexpr double z = 1.959963984540054;
  const double centre = right + z * z / 2;
  const double reach = z * std::sqrt(accuracy().value_or(0) * (questions - right) + z * z / 4);
  return {(centre - reach) / (questions + z * z), (centre + reach) / (questions + z * z)};
}

Evaluation evaluate(Answerer& answerer, std::span<const Question> questions, bool blankPictures,
                    const std::function<void(double)>& progress) {
  Evaluation result;
  const auto total = static_cast<double>(questions.size());
  const auto count = [&](const Question& question, bool right) {
    std::vector tallies{&result.all, question.closed ? &result.closed : &result.open};
    if (!question.category.isEmpty()) tallies.push_back(&result.categories[question.category]);
    for (auto* tally : tallies) *tally = {tally->questions + 1, tally->right + right};
  };
  for (const auto& group : groupByPicture(questions)) {
    const auto& request = questions[group.front()].picture;
    std::optional<Rendering> rendering;
    try {
      rendering = blankPictures ? Rendering{.picture = {1, 1, 1, {0}}} : request.render();
    } catch (const Error& error) {
      result.failures[request.path] = error.what();
    }
    for (const auto index : group) {
      const auto& question = questions[index];
      const auto label =
          rendering ? answerer.ask(*rendering, question.text, 1).answer.candidates[0].label : "";
      count(question, rendering && isRight(label, question.answers));
      result.bleu += bleu(label, question.answers) / total;
    }
    progress(result.all.questions / total);
  }
  return result;
}

}  // namespace radask
