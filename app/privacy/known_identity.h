#pragma once

#include <functional>

#include "app/privacy/redactor.h"

namespace radask {

class Workspace;

/// Knows the names and IDs in the workspace's own tables. It opens no other file.
Redactor storedIdentity(Workspace& workspace);

/// Also knows those in the header of each file that was asked about or reviewed, and in the tables that jobs
/// have read.
Redactor allKnownIdentity(
    Workspace& workspace, const std::function<void(double fraction)>& progress = [](double) {});

/// Adds the words of a file's path, and, if it can be read, the people, IDs, addresses and institutions at
/// any depth of its header.
void learnFile(Redactor& redactor, const QString& path);

}  // namespace radask
