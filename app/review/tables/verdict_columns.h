#pragma once

#include "app/json.h"
#include "app/review/case.h"
#include "app/review/verdict.h"

// A verdict as a row of a table, both ways.

namespace radask {

/// Every column, in order. What is not known is null.
nlohmann::ordered_json toRecord(const Case& subject, const Verdict& verdict, const QString& keptPicturePath);

/// For what a Deidentifier has made, once its path names a copy of the picture. A picture that is held back
/// has neither path nor hash.
nlohmann::ordered_json toDeidentifiedRecord(const Case& subject, const Verdict& verdict);

/// What a row says, before its picture has been looked at.
struct VerdictRow {
  int line = 0;
  Question question;
  PictureRequest keptPicture;  // no path if the row names none
  Case stated;                 // without what only the picture can tell
  Verdict verdict;
  QString words;       // the cells that say which case it is, as they were typed
  QString caseNumber;  // shared by a de-identified table's rows on one case

  [[nodiscard]] bool isDeidentified() const {
    return !stated.pictureHash.isEmpty() && !verdict.uid.isEmpty();
  }
};

/// Whether a bundle's row came without its picture.
bool isHeldBack(const TableRow& row);

inline const QStringList requiredVerdictColumns{"image", "question", "verdict"};

/// Throws an Error that says what is wrong, but not where. Paths start at `folder`.
VerdictRow parseVerdictRow(const TableRow& row, const QDir& folder);

}  // namespace radask
