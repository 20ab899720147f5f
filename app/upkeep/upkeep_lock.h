#pragma once

#include "app/workspace/file_lock.h"

namespace radask {

class Workspace;

/// Keeps a backup apart from whatever deletes the files that records point to. Throws if it is not had soon.
FileLock lockForUpkeep(const Workspace& workspace);

/// A window holds this for as long as it is open, so that no restore pulls its workspace from under it.
FileLock lockForWindow(const QString& workspaceFolder);

/// Whether a window, a job or a command has the workspace open. The caller must not.
bool isInUse(const QString& workspaceFolder);

}  // namespace radask
