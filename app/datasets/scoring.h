#pragma once

#include <QStringList>

namespace radask {

struct Question;

/// The answer in lower case, without punctuation or articles. Answers with one key are one class.
QString answerKey(const QString& answer);
/// Also spells numbers as digits, as the VQA benchmark does. Answers with one key score alike.
QString scoringKey(const QString& answer);

bool isYesOrNo(const QString& answer);
/// Its category as the MMBERT paper counts: a question answered yes or no leaves its own. Empty if it has
/// none.
QString expertCategoryOf(const Question& question);
bool isRight(const QString& answer, const QStringList& references);
/// Unsmoothed unigram BLEU against the closest reference, as in the MMBERT paper.
double bleu(const QString& answer, const QStringList& references);

}  // namespace radask
