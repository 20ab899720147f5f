#pragma once

#include <QString>

namespace radask {

/// What one data set gives to a training run.
struct TrainingSource {
  QString name;
  int training = 0;  // questions
  int validation = 0;
  int test = 0;
  int leftOutPictures = 0;  // for being in a test split
  bool isPublished = false;
};

}  // namespace radask
