#pragma once

#include "app/models/model_store.h"

namespace radask {

struct ModelFact {
  QString label;
  QString text;
};

/// A model's lineage, card and scores, in words.
std::vector<ModelFact> factsOf(Workspace& workspace, const QString& nameOrFolder);

/// The names of a model's ancestors as its card has them, oldest first.
QStringList lineageOf(const Path& folder);

}  // namespace radask
