#pragma once

#include <functional>
#include <string>
#include <vector>

#include "inference/engine/picture.h"

namespace radask {

struct Example {
  int picture = 0;
  std::string question;
  /// The answers that count as right, as indices into the model's. Training aims at the first.
  std::vector<int> answers;
};

struct TrainingSet {
  int pictures = 0;
  std::function<Picture(int index)> loadPicture;
  std::vector<Example> training;
  std::vector<Example> validation;
};

}  // namespace radask
