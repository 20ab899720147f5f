#pragma once

#include "app/cli/commands.h"
#include "app/review/analysis/filter.h"

namespace radask::cli {

/// Adds the options that choose among verdicts.
void addFilterOptions(CLI::App& command, Filter& filter);

// The subcommands of `review`.
void addReviewTableCommands(CLI::App& review, Context& context);
void addReviewQueueCommands(CLI::App& review, Context& context);
void addReviewReportCommands(CLI::App& review, Context& context);

}  // namespace radask::cli
