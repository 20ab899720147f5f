#pragma once

#include <cstdint>
#include <functional>

#include <QDir>

#include "inference/weights/model_folder.h"

namespace radask {

/// Called before a download connects, and then several times a second. Returning false stops it.
using DownloadWatcher =
    std::function<bool(const QString& what, std::int64_t bytesDone, std::int64_t bytesTotal)>;

/// Where the file is on this machine: under RADASK_ENCODERS, or else in the standard Hugging Face cache,
/// into which it is downloaded if need be. It is checked against its checksum; `checksumCache` is as for
/// rememberedSha256. Waits, so it is not for the GUI thread.
Path fetchFromHub(const HubFile& file, const QDir& checksumCache, const DownloadWatcher& watcher);

}  // namespace radask
