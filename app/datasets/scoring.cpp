#include "app/datasets/scoring.h"

#include <algorithm>
#include <cmath>

#include <QRegularExpression>

#include "app/datasets/question.h"

namespace radask {

QString answerKey(const QString& answer) {
  // A decimal point belongs to its number, and a comparison to its meaning.
  static const QRegularExpression punctuation(R"((?!\.\d)[^\p{L}\p{M}\p{N}<>])");
  // A final "a" is a name, as in "type A".
  static const QRegularExpression articles("(?<![^ ])(a|an|the) ");
  const auto words = answer.toLower().remove('\'').replace(punctuation, " ").simplified().remove(articles);
  return words.isEmpty() ? answer.simplified() : words;
}

QString scoringKey(const QString& answer) {
  static const QStringList numbers{"zero", "one",   "two",   "three", "four", "five",
                                   "six",  "seven", "eight", "nine",  "ten"};
  auto words = answerKey(answer).split(' ');
  for (auto& word : words) {
    if (const auto value = word == "none" ? 0 : numbers.indexOf(word); value >= 0)
      word = QString::number(value);
  }
  return words.join(' ');
}

bool isYesOrNo(const QString& answer) { return isRight(answer, {"yes", "no"}); }

QString expertCategoryOf(const Question& question) {
  return !question.category.isEmpty() && isYesOrNo(question.answers.value(0)) ? "yes/no"
                                                                              : question.category.toLower();
}

bool isRight(const QString& answer, const QStringList& references) {
  return std::ranges::contains(references, scoringKey(answer), scoringKey);
}

double bleu(const QString& answer, const QStringList& references) {
  const auto wordsOf = [](const QString& text) { return text.toLower().simplified().split(' '); };
  const auto words = wordsOf(answer);
  const auto length = static_cast<double>(words.size());
  double best = 0;
  for (const auto& reference : references) {
    auto unmatched = wordsOf(reference);
    const double brevity = std::min(1.0, std::exp(1 - static_cast<double>(unmatched.size()) / length));
    double matches = 0;
    for (const auto& word : words) matches += unmatched.removeOne(word);
    best = std::max(best, brevity * matches / length);
  }
  return best;
}

}  // namespace radask
