#pragma once

#include <string>

namespace radask {

/// Why an answer should be withheld.
struct Doubt {
  enum class Kind { BlankPicture, NoisePicture, StrangePicture, StrangeQuestion, RareFinding, UnknownOption };
  /// With fewer positive training pictures than this, a model's "no" is a guess.
  static constexpr int fewestPositives = 10;

  Kind kind = Kind::BlankPicture;
  std::string subject;  // the finding or the option, in the question's words
  int positives = 0;
};

}  // namespace radask
