#pragma once

#include <map>

#include <QDir>

#include "inference/files.h"

// A model's folder is flat. Its card lists every other file in it with a checksum, whatever that file holds.

namespace radask {

inline constexpr auto cardFile = "card.json";

/// SHA-256 by file name.
using Checksums = std::map<std::string, std::string>;

/// Whether a model's file may be called so. No such name leads out of the folder.
bool isModelFileName(const QString& name);

/// Of the files that the folder holds now. `cache` is as for rememberedSha256.
Checksums checksumsIn(const Path& folder, const QDir& cache);
/// As the folder's card lists them.
Checksums listedChecksums(const Path& folder);
/// Throws unless every listed file matches. A folder without a card is taken as it is.
Checksums verifiedChecksums(const Path& folder, const QDir& cache);

/// Of everything that decides the model's answers.
QString modelHash(Checksums files);

}  // namespace radask
