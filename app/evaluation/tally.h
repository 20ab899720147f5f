#pragma once

#include <array>
#include <optional>
#include <string>

namespace radask {

struct Tally {
  int questions = 0;
  int right = 0;

  void count(bool isRight) { *this = {questions + 1, right + static_cast<int>(isRight)}; }
  /// None without questions.
  [[nodiscard]] std::optional<double> accuracy() const;
  /// Wilson's 95% interval of the accuracy.
  [[nodiscard]] std::array<double, 2> interval() const;
  /// "81.2% (78.7 to 83.4)".
  [[nodiscard]] std::string text() const;
};

/// Two models on the same questions.
struct PairedTally {
  Tally first;
  Tally second;
  Tally baseline;  // of guessing without the image
  int fixed = 0;   // wrong by the first and right by the second
  int broken = 0;

  void count(bool firstIsRight, bool secondIsRight, bool guessIsRight);
  /// McNemar's exact two-sided test.
  [[nodiscard]] double pValue() const;
};

}  // namespace radask
