#pragma once

#include <utility>
#include <vector>

#include <QString>

#include "inference/engine/runtime.h"

namespace radask {

/// Versions, system, device and precision, each with its name. They are for bug reports, so they hold no path
/// and nothing of the workspace.
std::vector<std::pair<QString, QString>> aboutThisProgram(const Runtime& runtime);

}  // namespace radask
