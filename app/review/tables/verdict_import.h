#pragma once

#include <functional>

#include "app/review/case.h"
#include "app/review/verdict.h"

namespace radask {

enum class RowStatus {
  Added,
  Known,
  Superseded  // known, but a later verdict stands in its place
};

inline constexpr EnumNames<RowStatus, 3> rowStatusNames{{"added", "known", "superseded"}};

struct ImportedRow {
  RowStatus status = RowStatus::Added;
  qint64 caseId = 0;
  qint64 verdictId = 0;
};

struct BadRow {
  int line = 0;
  QString cause;  // names the table and the line
};

/// Either `rows` or `badRows` is empty.
struct VerdictImport {
  std::vector<ImportedRow> rows;
  std::vector<BadRow> badRows;  // the first hundred
  int heldBack = 0;             // a bundle's rows that came without their picture
  int queued = 0;               // a bundle's cases that are new here

  /// What was done, in words.
  [[nodiscard]] QString summary() const;
};

/// Stores all of a table's or bundle's verdicts, or none if a row is bad. Rows that name no reviewer are
/// `reviewer`'s, and those that give no model's answer are about the latest that the workspace has for their
/// picture and question. A row that was imported before adds nothing; an exported row that has been edited is
/// a new verdict.
VerdictImport importVerdicts(
    Workspace& workspace, const QString& tableOrBundle, const QString& reviewer,
    const std::function<void(double fraction)>& progress = [](double) {});

/// The same, for a table even if it is a bundle's.
VerdictImport importVerdictTable(Workspace& workspace, const QString& table, const QString& reviewer,
                                 const std::function<void(double fraction)>& progress);

}  // namespace radask
