#pragma once

#include "app/evaluation/comparison.h"
#include "app/jobs/job_store.h"

namespace radask {

class RunningJob;
struct JobReport;

inline constexpr auto comparisonJobKind = "compare";

struct ComparisonRequest {
  std::array<QString, 2> models;  // names or folders; usually the old one first
  QString dataset;
  std::optional<Split> split = Split::Test;  // none: all
  bool listCases = false;                    // reports each fixed and broken case before the result
  Runtime runtime;
};

/// The test split. Of a frozen set, or without a test split, all questions: users want to see their
/// corrections too, and the verdict counts only those that are held out.
std::optional<Split> splitToCompareOn(Workspace& workspace, const QString& dataset);

JobOrder comparisonOrder(Workspace& workspace, const ComparisonRequest& request);
JobReport runComparisonJob(RunningJob& job);
/// The name of the second model; empty for a job of another kind.
QString newModelOf(const Job& job);
/// The outcome of such a job that is done.
Comparison comparisonOf(Workspace& workspace, std::int64_t job);

}  // namespace radask
