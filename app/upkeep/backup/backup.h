#pragma once

#include <cstdint>

#include "app/upkeep/progress.h"

namespace radask {

class Workspace;

struct BackupSummary {
  int files = 0;
  std::int64_t bytes = 0;
};

enum class IfTaken { Refuse, Overwrite };

/// Writes the workspace as it is now into one file, while others go on using it. The file appears whole or
/// not at all, readable by its owner alone. Caches and studies that lie elsewhere are left out.
BackupSummary backUp(Workspace& workspace, const QString& path, IfTaken ifTaken = IfTaken::Refuse,
                     const UpkeepProgress& progress = ignoreProgress);

}  // namespace radask
