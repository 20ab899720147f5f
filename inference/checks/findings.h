#pragma once

#include <cstdint>
#include <map>

#include "inference/checks/words.h"

namespace radask {

/// The words that name what a yes/no question looks for, with its place in the body: "pulmonary embolism".
/// Empty if it asks only about anatomy, technique or being normal. Any unfamiliar word is taken for a
/// finding.
Words findingIn(std::string_view question);

/// The training pictures whose answer was yes, by the stems of the finding asked about.
struct Findings {
  void addPositive(std::string_view question, std::uint32_t picture);
  /// A picture with an effusion in the left chest counts for "effusion", but not the other way round.
  [[nodiscard]] int positivesFor(const Words& finding) const;

  std::map<std::set<std::string>, std::set<std::uint32_t>> pictures;
};

}  // namespace radask
