#pragma once

#include <vector>

#include <QString>

#include "app/evaluation/tally.h"

namespace radask {

class Workspace;

/// How a model did on one split of a data set.
struct ModelScore {
  QString dataset;
  QString split;
  Tally model;
  Tally baseline;     // of guessing without the image
  int trainedOn = 0;  // questions about pictures that the model trained on
};

/// The latest score of each model on each split. Models go by hash, since a name may be used again.
class Scores {
 public:
  explicit Scores(Workspace& workspace) : workspace_(workspace) {}

  void record(const QString& modelHash, const ModelScore& score);
  [[nodiscard]] std::vector<ModelScore> of(const QString& modelHash) const;

 private:
  Workspace& workspace_;
};

}  // namespace radask
