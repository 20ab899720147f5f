#pragma once

#include "app/evaluation/evaluation.h"
#include "app/jobs/running_job.h"

// What the jobs that evaluate and compare have in common.

namespace radask {

struct StoredModel;

/// The part of a job's request that names its exam. Questions of the categories `without` are left out.
nlohmann::json examRequest(Workspace& workspace, const QString& dataset, std::optional<Split> split,
                           bool asClasses, const QStringList& without = {});
bool isClassifier(const Path& model);
Exam examOf(const RunningJob& job);

/// Evaluates, and keeps the score with the model unless the pictures were blank or could not all be read.
Evaluation sit(RunningJob& job, const Exam& exam, const StoredModel& model, bool blankPictures);
void reportUnreadable(RunningJob& job, const Evaluation& evaluation);

/// Null without questions.
nlohmann::ordered_json accuracyRecord(const Tally& tally);
nlohmann::ordered_json overlapRecord(const OverlapCounts& overlap);

}  // namespace radask
