#pragma once

#include "app/json.h"
#include "app/review/case.h"
#include "app/review/verdict.h"

// A verdict as a row of a table, both ways.

namespace radask {

/// Every column, in order. What is not known is null.
nlohmann::ordered_json toRecord(const Case& subject, const Verdict& verdict, const QString& keptPicturePath);

/// What a row says, before its picture has been looked at.
struct VerdictRow {
  int line = 0;
  Question question;
  PictureRequest keptPicture;  // no path if the row names none
  Case stated;                 // without what only the picture can tell
  Verdict verdict;
  QString words;  // the cells that say which case it is, as they were typed
};

inline const QStringList requiredVerdictColumns{"image", "question", "verdict"};

/// Throws an Error that says what is wrong, but not where. Paths start at `folder`.
VerdictRow parseVerdictRow(const TableRow& row, const QDir& folder);

}  // namespace radask
