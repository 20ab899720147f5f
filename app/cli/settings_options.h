#pragma once

#include "app/settings.h"

namespace CLI {
class App;
}

namespace radask::cli {

/// Adds --workspace, --model, --device, --precision and --threads.
void addSettingsOptions(CLI::App& app, Settings& settings);

}  // namespace radask::cli
