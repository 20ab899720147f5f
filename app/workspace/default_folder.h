#pragma once

#include <QStandardPaths>

namespace radask {

/// `folder`, or if that is empty the workspace in the user's data directory.
inline QString orDefaultWorkspace(const QString& folder) {
  return folder.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/radask"
                          : folder;
}

}  // namespace radask
