#pragma once

#include <QDir>

#include "inference/weights/model_folder.h"

namespace radask {

/// A hash of just what decides a model's embeddings: its encoders and search heads. Embeddings are compared
/// only within one space, and a fine-tune that leaves those weights alone keeps its parent's. `checksums` is
/// the cache of rememberedSha256.
QString embeddingSpace(const ModelFolder& model, const QDir& checksums);

}  // namespace radask
