#pragma once

#include <functional>
#include <map>

#include "app/asking/answer.h"
#include "app/datasets/overlap.h"
#include "app/evaluation/exam.h"
#include "app/evaluation/reliability.h"

namespace radask {

class Answerer;

/// How a model did on one question.
struct QuestionResult {
  Candidate best;  // empty if the picture cannot be read, which counts as wrong
  bool right = false;
  bool withheld = false;      // its best candidate is scored all the same
  bool guessedRight = false;  // without the image; see BlindGuess
  double bleu = 0;
  QString expert;                   // that answered, if the model has several
  Overlap overlap = Overlap::None;  // of its picture with those that the model trained on
};

struct CategoryScore {
  Tally tally;
  double bleuSum = 0;

  [[nodiscard]] double bleu() const { return bleuSum / tally.questions; }
};

struct Evaluation {
  std::vector<QuestionResult> results;  // in the order of the exam's questions
  Tally all, open, closed, baseline;
  Tally answered, withheld;
  Reliability reliability;
  std::map<QString, Tally> categories;
  std::map<QString, CategoryScore> expertCategories;  // see expertCategoryOf
  Tally router;
  std::map<QString, double>
      areasUnderRoc;  // of a classifier, for the labels that some pictures have and some lack
  double bleu = 0;
  OverlapCounts overlap;                // of questions
  std::map<QString, QString> failures;  // the cause by image
};

/// Scores the best candidate's label. With `blankPictures` the model sees only black, which shows how much
/// it goes by the questions alone.
Evaluation evaluate(Answerer& answerer, const Exam& exam, bool blankPictures,
                    const std::function<void(double fraction)>& progress);

}  // namespace radask
