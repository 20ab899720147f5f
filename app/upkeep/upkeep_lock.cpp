#include "app/upkeep/upkeep_lock.h"

#include <fcntl.h>

#include <QDirListing>

#include "app/format.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

using namespace std::chrono_literals;

/// SQLite keeps a lock on its file for each connection. This asks without reading it, as it may be damaged.
bool hasConnections(const QString& database) {
  QFile file(database);
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  return file.open(QFile::ReadOnly) && fcntl(file.handle(), F_OFD_GETLK, &whole) == 0 &&
         whole.l_type != F_UNLCK;
}

}  // namespace

FileLock lockForUpkeep(const Workspace& workspace) {
  auto lock = FileLock::take(workspace.path() + "/upkeep.lock", FileLock::Mode::Alone, 2s);
  if (!lock) throw Error("A backup or a removal is under way in {}. Try again after it.", workspace.path());
  return std::move(*lock);
}

FileLock lockForWindow(const QString& workspaceFolder) {
  auto lock = FileLock::take(workspaceFolder + "/window.lock", FileLock::Mode::Shared, 10s);
  if (!lock) throw Error("Cannot lock {}. Try again.", workspaceFolder);
  return std::move(*lock);
}

bool isInUse(const QString& workspaceFolder) {
  QStringList locks{workspaceFolder + "/window.lock"};
  for (const auto& file :
       QDirListing(workspaceFolder + "/jobs", {"*lock"}, QDirListing::IteratorFlag::Recursive))
    locks << file.filePath();
  return std::ranges::any_of(locks, [](const QString& path) { return !FileLock::take(path); }) ||
         hasConnections(workspaceFolder + "/workspace.sqlite");
}

}  // namespace radask
