#pragma once

#include <optional>
#include <vector>

namespace radask {

struct ScoredCase {
  double score = 0;
  bool isPositive = false;
};

/// The area under the ROC curve, with ties counted half. None unless there are cases of both kinds.
std::optional<double> areaUnderRoc(std::vector<ScoredCase> cases);

}  // namespace radask
