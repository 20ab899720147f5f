#pragma once

#include <functional>

#include "app/json.h"
#include "app/review/analysis/filter.h"
#include "app/review/reviewed_case.h"

namespace radask {

class Workspace;

struct ExportOptions {
  Filter filter;             // a verdict's own labels must pass, whether or not it stands for its case
  bool withHistory = false;  // adds the earlier and open verdicts on the same cases
  bool keepsIdentity = false;
};

/// Each case with a current verdict that passes `filter`, and those verdicts.
void visitPassing(Workspace& workspace, const Filter& filter,
                  const std::function<void(const ReviewedCase&, const std::vector<const Verdict*>&)>& visit);

/// Gives each reviewer's current verdicts, case by case, as `importVerdicts` reads them.
void visitVerdictRecords(Workspace& workspace, const ExportOptions& options,
                         const std::function<void(const nlohmann::ordered_json&)>& visit);

/// Writes them as the table that `path`'s extension calls for, and returns their number.
int exportVerdicts(Workspace& workspace, const QString& path, const ExportOptions& options = {});

}  // namespace radask
