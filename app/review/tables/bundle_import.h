#pragma once

#include "app/review/tables/verdict_import.h"

namespace radask {

/// Merges a research bundle's verdicts, and makes a queue of its cases that are new here, judged or not.
VerdictImport importBundle(Workspace& workspace, const QString& folder,
                           const std::function<void(double)>& progress);

}  // namespace radask
