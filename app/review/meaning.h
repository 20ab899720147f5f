#pragma once

#include "app/review/case.h"
#include "app/review/verdict.h"

// What the words in a verdict mean, above all whose left and right they are.

namespace radask {

/// An answer as training takes it. A candidate's or the reference's wording means what that means; in
/// anything else a bare side is the patient's.
KnownAnswer meaningOf(const Case& subject, const QString& answer);
/// The same in the words that the model would use, which cannot mislead about the side.
QString plainly(const Case& subject, const QString& answer);
/// Plainly worded answers with one key are an exact match.
QString meaningKey(QString answer);
/// Answers with one key differ only by a common synonym, a plural or the order of their words.
QString synonymKey(const QString& answer);

/// The right answer that an opinion states or implies: the model's if that was correct, the other of yes and
/// no if it was wrong, or else the data set's. Empty if it is unknown.
QString rightAnswerOf(const Case& subject, const Opinion& opinion);

}  // namespace radask
