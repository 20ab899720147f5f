#pragma once

#include "app/review/tables/verdict_columns.h"

namespace radask {

/// Turns a table's rows into cases. Each picture is made and kept once.
class RowCases {
 public:
  explicit RowCases(Workspace& workspace) : workspace_(workspace) {}

  /// Throws an Error if the row's picture cannot be made.
  Case caseOf(const VerdictRow& row);

 private:
  Case pictureOf(const VerdictRow& row);
  Case fromKeptPicture(const VerdictRow& row);
  Case withKnownAnswer(Case subject);

  Workspace& workspace_;
  std::map<std::pair<PictureRequest, QString>, Case> pictures_;
  QHash<QString, std::vector<Answer>> answersByFile_;
};

}  // namespace radask
