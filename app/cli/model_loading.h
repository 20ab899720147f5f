#pragma once

#include "app/asking/answerer.h"
#include "app/cli/commands.h"

namespace radask::cli {

/// Shows a download as a progress bar.
DownloadWatcher downloadWatcher(const Console& console);

/// Loads the model that the global options choose.
Answerer loadAnswerer(Workspace& workspace, const Context& context);

}  // namespace radask::cli
