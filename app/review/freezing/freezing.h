#pragma once

#include <functional>

#include "app/datasets/dataset.h"
#include "app/review/analysis/filter.h"

namespace radask {

struct FreezeReport {
  std::map<Split, int> counts{{Split::Training, 0}, {Split::Validation, 0}, {Split::Test, 0}};
  // The cases that were left out.
  int unanswerable = 0;
  int withoutAnswer = 0;
  int disputed = 0;
  int betweenSplits = 0;  // its patient is in one split, and its picture in another

  /// What was left out and why, a sentence each.
  [[nodiscard]] QStringList omissions() const;
};

/// Makes a named data set of the verdicts that pass `filter`. Throws if the name is taken or no question is
/// left.
FreezeReport freeze(
    Workspace& workspace, const QString& name, const Filter& filter,
    const std::function<void(double fraction)>& progress = [](double) {});

}  // namespace radask
