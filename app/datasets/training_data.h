#pragma once

#include "app/datasets/dataset.h"
#include "training/training_set.h"

namespace radask {

struct TrainingData {
  struct Source {
    QString name;
    int training = 0;  // questions
    int validation = 0;
    int leftOutPictures = 0;  // for being in a test split
  };

  TrainingSet set;
  std::vector<KnownAnswer> answers;
  std::vector<Source> sources;
  std::string picturesHash;  // changes with any picture, or with their order
};

/// Pools the data sets' training and validation splits, less the pictures that a test split also has.
/// Answers that are not among `known` are appended to them. Every picture is decoded once here, so a bad
/// one is reported before training starts.
TrainingData assembleTrainingData(const std::vector<Dataset>& datasets, std::vector<KnownAnswer> known,
                                  const std::function<void(double fraction)>& progress);

}  // namespace radask
