#pragma once

#include <QDir>

#include "app/workspace/database.h"

namespace radask {

/// The folder that holds a user's records and models. Each thread opens its own Workspace.
class Workspace {
 public:
  /// Opens `folder`, or the default one if it is empty. A new folder is readable by its owner alone.
  explicit Workspace(const QString& folder);

  [[nodiscard]] QString path() const { return root_.path(); }
  /// A folder inside the workspace, created if missing.
  [[nodiscard]] QDir folder(const QString& name) const;
  [[nodiscard]] Database& database() { return database_; }

  /// Empty if never set.
  [[nodiscard]] QString setting(const QString& name);
  void setSetting(const QString& name, const QString& value);

 private:
  QDir root_;
  Database database_;
};

}  // namespace radask
