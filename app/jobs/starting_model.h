#pragma once

#include "app/models/model_store.h"

namespace radask {

/// The preset's model before any training: published encoders, and a fusion that has no weights yet.
ModelFolder untrainedModelOf(const nlohmann::json& preset, const ModelStore& store,
                             const DownloadWatcher& watcher);

/// Applies the preset's "config", such as a larger picture size, to the model that a run starts from.
void reshape(ModelFolder& model, const nlohmann::json& preset);

}  // namespace radask
