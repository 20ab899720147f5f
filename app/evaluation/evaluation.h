#pragma once

#include <functional>
#include <map>

#include "app/datasets/question.h"

namespace radask {

class Answerer;

struct Tally {
  int questions = 0;
  int right = 0;

  /// None without questions.
  [[nodiscard]] std::optional<double> accuracy() const;
  /// Wilson's 95% interval of the accuracy.
  [[nodiscard]] std::array<double, 2> interval() const;
};

struct Evaluation {
  Tally all, open, closed;
  std::map<QString, Tally> categories;
  double bleu = 0;
  std::map<QString, QString> failures;  // the cause by image; its questions count as wrong
};

/// Scores the best candidate's label. With `blankPictures` the model sees only black, which shows how much
/// the questions alone give away.
Evaluation evaluate(Answerer& answerer, std::span<const Question> questions, bool blankPictures,
                    const std::function<void(double fraction)>& progress);

}  // namespace radask
