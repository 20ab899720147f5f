#include "app/studies/import/own_copies.h"

#include <QDirListing>

#include "app/imaging/file_bytes.h"
#include "app/workspace/workspace.h"

namespace radask::studies {

OwnCopies::OwnCopies(const Workspace& workspace)
    : unpacked_(workspace.folder("unpacked")), retrieved_(workspace.folder("retrieved")) {}

QDir OwnCopies::folderForZip(const QString& zipPath) const {
  return {unpacked_.filePath(sha256(zipPath).left(32))};
}

QStringList OwnCopies::all() const {
  using enum QDirListing::IteratorFlag;
  QStringList files;
  for (const auto& root : {unpacked_, retrieved_}) {
    for (const auto& file : QDirListing(root.path(), FilesOnly | Recursive | IncludeHidden))
      files << file.filePath();
  }
  return files;
}

bool OwnCopies::contains(const QString& path) const {
  return path.startsWith(unpacked_.path() + '/') || path.startsWith(retrieved_.path() + '/');
}

void OwnCopies::discard(const QString& path) const {
  if (!contains(path)) return;
  QFile::remove(path);
  auto folder = QFileInfo(path).path();
  while (contains(folder) && QDir().rmdir(folder)) folder = QFileInfo(folder).path();
}

void OwnCopies::discardUnlessAskedAbout(const QString& path, Database& database) const {
  if (contains(path) && !database.run("SELECT 1 FROM answers WHERE path = ?", {path}).next()) discard(path);
}

}  // namespace radask::studies
