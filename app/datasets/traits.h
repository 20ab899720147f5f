#pragma once

#include <QHash>

#include "app/datasets/dataset.h"

namespace radask {

/// Numbers the answers that made sentences carry, from the commonest in the training splits on.
class Traits {
 public:
  explicit Traits(const std::vector<Dataset>& datasets);

  [[nodiscard]] std::vector<int> of(const Question& sentence) const;

 private:
  QHash<QString, int> numbers_;
};

}  // namespace radask
