#pragma once

#include <map>

#include "app/json.h"
#include "app/privacy/redactor.h"
#include "inference/files.h"

// What a model is like when it leaves the workspace.
namespace radask {

/// Without the names of private data sets and checkpoints, which users name after patients and colleagues.
nlohmann::json sharedCard(nlohmann::json card, const Redactor& redactor);

/// The files of a model that hold its users' words, by name, with what to pass on in their place: a file, or
/// an empty path for nothing. New files are written to `scratch`.
std::map<std::string, Path> sharedFiles(const Path& folder, const Path& starter, const Path& scratch,
                                        const Redactor& redactor);

}  // namespace radask
