#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "inference/engine/picture.h"

namespace radask {

/// The label of a picture to which no other applies.
inline constexpr auto noLabel = "none of these";

/// In a picture's pixels.
struct Box {
  double left = 0, top = 0, width = 0, height = 0;
};

struct Example {
  int picture = 0;
  std::string question;
  /// The answers that count as right, as indices into the model's. Training aims at the first.
  std::vector<int> answers;
  std::vector<Box> boxes;  // around what it is about, where that is known
  std::string category;    // of the expert that should answer it, where that is known
};

struct TrainingSet {
  int pictures = 0;
  std::function<Picture(int index)> loadPicture;
  /// The same for the same pixels in any set, so that a picture learned twice is counted once.
  std::vector<std::uint32_t> pictureKeys;
  std::vector<Example> training;
  std::vector<Example> validation;
  std::set<std::string> keywords;  // that MMBERT's pre-training masks
};

}  // namespace radask
