#pragma once

#include "app/datasets/dataset.h"
#include "app/datasets/trained_pictures.h"
#include "app/datasets/training_source.h"
#include "training/options.h"
#include "training/training_set.h"

namespace radask {

/// What the model that training starts from knows already.
struct BaseModel {
  QString name;
  std::vector<KnownAnswer> answers;
  TrainedPictures trained;
};

struct TrainingData {
  TrainingSet set;
  std::vector<KnownAnswer> answers;  // the base model's, then the new ones
  QStringList newAnswers;
  std::vector<TrainingSource> sources;
  QStringList leaks;         // in sentences
  TrainedPictures trained;   // by the base model or in this run
  std::string picturesHash;  // changes with any picture, or with their order
};

/// As readDataset, readClasses or readCaptions gives them, by the task.
std::vector<Dataset> readTrainingSets(Workspace& workspace, const std::vector<QString>& sources,
                                      TaskKind task);

/// Explains an empty set, a single class or missing images by throwing. It decodes nothing, so it is quick.
void requireTrainable(const std::vector<Dataset>& datasets, TaskKind task = TaskKind::Answering);

/// Pools the data sets' training and validation splits, less the pictures that a test split also has.
/// Every picture is decoded once here, so a bad one is reported before training starts.
TrainingData assembleTrainingData(const std::vector<Dataset>& datasets, BaseModel base,
                                  const std::function<void(double fraction)>& progress,
                                  TaskKind task = TaskKind::Answering);

}  // namespace radask
