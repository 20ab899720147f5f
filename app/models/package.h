#pragma once

#include <optional>

#include "app/json.h"
#include "inference/files.h"

// An exported model is a zip of its folder's files, with the card first.

namespace radask {

class Workspace;

inline constexpr auto packageSuffix = "radask-model";

/// Takes out what could name a patient; see shared_model.h. Replaces an earlier exported model at `path`, but
/// no other file.
void exportModel(Workspace& workspace, const QString& nameOrFolder, const QString& path);

/// None if the file is not an exported model.
std::optional<QString> nameInPackage(const QString& path);
/// Puts the package's files into an empty folder, checks them, and returns their card.
nlohmann::json unpack(const QString& path, const Path& folder, const Workspace& workspace);

}  // namespace radask
