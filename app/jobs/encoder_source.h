#pragma once

#include "app/models/model_store.h"

// In a preset, an encoder is {"folder": …} or {"repository": …}. The latter may pin a "revision" and the
// weights' "sha256", and name the file of "weights".

namespace radask {

/// A Hugging Face folder, or else a model's name on the hub.
nlohmann::json encoderSourceFor(const QString& folderOrName);

struct LocatedEncoder {
  Path folder;
  EncoderWeights weights;
};

/// Downloads what is not at hand.
LocatedEncoder locateEncoder(const nlohmann::json& source, const ModelStore& store,
                             const DownloadWatcher& watcher);

}  // namespace radask
