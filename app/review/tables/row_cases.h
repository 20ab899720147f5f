#pragma once

#include "app/review/tables/homecoming.h"

namespace radask {

/// Turns a table's rows into cases. Each picture is made and kept once.
class RowCases {
 public:
  explicit RowCases(Workspace& workspace) : workspace_(workspace), homecoming_(workspace) {}

  /// Throws an Error if the row's picture cannot be made. A de-identified row may get its texts back; see
  /// Homecoming.
  Case caseOf(VerdictRow& row);

 private:
  Case pictureOf(const VerdictRow& row);
  Case fromKeptPicture(const VerdictRow& row);
  Case withKnownAnswer(Case subject);

  Workspace& workspace_;
  Homecoming homecoming_;
  std::map<std::pair<PictureRequest, QString>, Case> pictures_;
  QHash<QString, std::vector<Answer>> answersByFile_;
};

}  // namespace radask
