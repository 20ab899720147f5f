#include "app/upkeep/forgetting/training_files.h"

#include <set>

#include <nlohmann/json.hpp>

#include "app/datasets/training_data.h"
#include "app/jobs/job_store.h"
#include "app/jobs/preset.h"
#include "app/jobs/training_order.h"
#include "app/json.h"
#include "inference/error.h"

namespace radask::forgetting {

TrainingFiles trainingFilesOf(Workspace& workspace, const Job& job) {
  if (job.kind != trainingJobKind) return {};
  const auto request = nlohmann::json::parse(job.request.toStdString());
  TrainingFiles files;
  for (const auto& source : job.datasets()) {
    try {
      const auto datasets =
          readTrainingSets(workspace, {source}, trainingOptionsOf(request.at("preset")).task);
      for (const auto& [split, questions] : datasets.front().splits) {
        for (const auto& question : questions) files[question.picture.path] = question.patient;
      }
    } catch (const Error&) {
      continue;
    }
  }
  return files;
}

TrainingFiles trainingFilesOf(Workspace& workspace) {
  TrainingFiles files;
  std::set<QStringList> read;
  for (const auto& job : JobStore(workspace).list()) {
    if (job.kind == trainingJobKind && read.insert(job.datasets()).second)
      files.insert(trainingFilesOf(workspace, job));
  }
  return files;
}

}  // namespace radask::forgetting
