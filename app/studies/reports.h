#pragma once

#include <vector>

#include <QString>

namespace radask {

class Workspace;

struct ReportResult {
  int line = 0;     // in the table
  QString problem;  // empty if the report was attached
};

/// Attaches the column `report` to studies by `study_uid` or `accession`, in place of any earlier table's.
/// A row that fits several patients is refused, unless a column `patient_id` settles it.
std::vector<ReportResult> attachReports(Workspace& workspace, const QString& tablePath);

}  // namespace radask
