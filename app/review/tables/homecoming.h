#pragma once

#include <QHash>

#include "app/privacy/privacy_store.h"
#include "app/privacy/pseudonyms.h"
#include "app/review/reviewed_case.h"
#include "app/review/tables/verdict_columns.h"

namespace radask {

/// Finds what a de-identified row is about among the workspace's own records. It goes by the picture's
/// pixels, so it works at whichever site the picture came from, and through any number of bundles.
class Homecoming {
 public:
  explicit Homecoming(Workspace& workspace);

  /// None if the workspace does not know the row's picture. If it knows the row's verdict, that gets back
  /// what was removed from it, and so does not pass for an edited one.
  std::optional<Case> caseOf(VerdictRow& row);

 private:
  const std::vector<ReviewedCase>& casesOn(const QString& pictureHash);
  [[nodiscard]] const Verdict* sameVerdict(const ReviewedCase& reviewed, const Verdict& verdict) const;

  Workspace& workspace_;
  PrivacyStore store_;
  Pseudonyms pseudonyms_;
  QHash<QString, std::vector<ReviewedCase>> cases_;  // by picture
  QHash<QString, qint64> caseIds_;                   // by the table's own case numbers
};

}  // namespace radask
