#pragma once

#include <QDateTime>
#include <QTemporaryDir>

#include "app/upkeep/progress.h"

namespace radask {

enum class IfOccupied { Refuse, SetAside };

/// A backup that is unpacked beside the workspace that it is to become. Until putInPlace, nothing is touched.
class Restoration {
 public:
  /// Throws if the backup is damaged or incomplete, or may not take the folder's place.
  Restoration(const QString& file, const QString& workspaceFolder, IfOccupied ifOccupied,
              const UpkeepProgress& progress = ignoreProgress);

  [[nodiscard]] const QDateTime& madeAt() const { return madeAt_; }
  /// Returns where the workspace that was there has gone; empty if there was none. Throws if it is in use.
  QString putInPlace();
  /// In words, given what putInPlace returned.
  [[nodiscard]] QString account(const QString& aside) const;

 private:
  QString target_;
  IfOccupied ifOccupied_;
  QTemporaryDir unpacked_;
  QDateTime madeAt_;
};

}  // namespace radask
