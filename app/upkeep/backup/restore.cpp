#include "app/upkeep/backup/restore.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <QDeadlineTimer>
#include <QThread>

#include "app/json.h"
#include "app/paths.h"
#include "app/upkeep/backup/backup_format.h"
#include "app/upkeep/backup/relocation.h"
#include "app/upkeep/backup/unpacking.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/worded.h"
#include "app/workspace/database.h"
#include "inference/error.h"

namespace radask {
namespace {

using namespace std::chrono_literals;

/// A link to a workspace stays, and its target is replaced.
QString placeOf(const QString& folder) {
  const QFileInfo info(QDir::cleanPath(QDir(folder).absolutePath()));
  QDir().mkpath(info.path());
  return info.exists() ? info.canonicalFilePath() : info.filePath();
}

/// Throws unless what is there may give way.
bool holdsWorkspace(const QDir& folder, IfOccupied ifOccupied) {
  if (!QFileInfo::exists(folder.path()) ||
      (folder.exists() && folder.isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden))) {
    return false;
  }
  if (!folder.exists(backup::databaseName))
    throw Error("{} holds other things than a workspace. Choose a new folder.", folder.path());
  if (ifOccupied == IfOccupied::Refuse) {
    throw Error(
        "{} holds a workspace already. Choose a new folder with --workspace, or give --replace to set it "
        "aside.",
        folder.path());
  }
  return true;
}

}  // namespace

Restoration::Restoration(const QString& file, const QString& workspaceFolder, IfOccupied ifOccupied,
                         const UpkeepProgress& progress)
    : target_(placeOf(workspaceFolder)), ifOccupied_(ifOccupied), unpacked_(target_ + ".restoring-XXXXXX") {
  holdsWorkspace(target_, ifOccupied);
  if (!unpacked_.isValid()) throw Error("Cannot write beside {}: {}.", target_, unpacked_.errorString());
  const QDir folder(unpacked_.path());
  const auto header = backup::unpack(file, folder, progress);
  madeAt_ = QDateTime::fromString(header.value("made_at", QString()), Qt::ISODate);
  progress("Checking the records", 1);
  Database database(folder.filePath(backup::databaseName));
  relocate(database, header.value("workspace", QString()),
           QDir::cleanPath(QDir(workspaceFolder).absolutePath()),
           folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot));
}

QString Restoration::putInPlace() {
  QString aside;
  if (holdsWorkspace(target_, ifOccupied_)) {
    for (const QDeadlineTimer patience(2s); isInUse(target_); QThread::sleep(100ms)) {
      if (patience.hasExpired()) {
        throw Error(
            "{} is in use, and stays as it is. Close its other windows and cancel its jobs, or restore into "
            "a new folder.",
            target_);
      }
    }
    aside = target_ + QDateTime::currentDateTime().toString("'.before-'yyyy-MM-dd-HHmmss");
  }
  if (QFile any(unpacked_.filePath(backup::databaseName)); any.open(QFile::ReadOnly)) syncfs(any.handle());
  std::error_code failure;
  if (!aside.isEmpty()) std::filesystem::rename(toPath(target_), toPath(aside), failure);
  if (!failure) {
    std::filesystem::rename(toPath(unpacked_.path()), toPath(target_), failure);
    if (failure && !aside.isEmpty()) std::filesystem::rename(toPath(aside), toPath(target_));
  }
  if (failure) throw Error("Cannot replace {}: {}. Restore into a new folder.", target_, failure.message());
  return aside;
}

QString Restoration::account(const QString& aside) const {
  const auto done = worded("Restored the backup of {}.", madeAt_.toLocalTime().toString("yyyy-MM-dd HH:mm"));
  return aside.isEmpty() ? done
                         : worded("{} The workspace as it was is in {}, until you delete it.", done, aside);
}

}  // namespace radask
