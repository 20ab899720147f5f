#pragma once

#include "app/models/model_store.h"
#include "training/options.h"

// A preset is JSON with "training" options and, if it can start a model from nothing, that "model".

namespace radask {

/// One of those in resources/presets by name, or a file.
nlohmann::json readPreset(const QString& nameOrFile);

/// Makes the preset start from a Hugging Face folder; `role` is "imageEncoder" or "textEncoder".
void useEncoderFolder(nlohmann::json& preset, const std::string& role, const QString& folder);

TrainingOptions trainingOptionsOf(const nlohmann::json& preset);

/// The preset's model before any training: published encoders, and a fusion that has no weights yet.
ModelFolder untrainedModelOf(const nlohmann::json& preset, const ModelStore& store,
                             const DownloadWatcher& watcher);

}  // namespace radask
