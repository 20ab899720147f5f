#pragma once

#include "app/datasets/dataset.h"
#include "app/jobs/job_store.h"

namespace radask {

class RunningJob;
struct JobReport;

inline constexpr auto evaluationJobKind = "evaluate";

struct EvaluationRequest {
  QString model;  // a name or a folder; empty: the active one
  QString dataset;
  std::optional<Split> split = Split::Test;  // none: all
  bool blankPictures = false;
  Runtime runtime;
  bool asClasses = false;  // how the data set is read; a classifier's always is
  QStringList without;     // categories of question
};

JobOrder evaluationOrder(Workspace& workspace, const EvaluationRequest& request);
JobReport runEvaluationJob(RunningJob& job);

}  // namespace radask
