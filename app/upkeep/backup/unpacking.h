#pragma once

#include <nlohmann/json_fwd.hpp>

#include <QDir>

#include "app/upkeep/progress.h"

namespace radask::backup {

/// Returns the backup's header. Throws unless every file that it lists is there and matches its checksum.
nlohmann::json unpack(const QString& file, const QDir& folder, const UpkeepProgress& progress);

}  // namespace radask::backup
