#pragma once

#include "app/cli/commands.h"
#include "app/export/bundle/selection.h"

namespace radask::cli {

/// The subcommands of `export` for pictures that may have burned-in text. `filter` outlives them.
void addScreeningCommands(CLI::App& parent, const Filter& filter, Context& context);

}  // namespace radask::cli
