#include "app/studies/import/unpacked_files.h"

#include "app/imaging/file_bytes.h"
#include "app/workspace/workspace.h"

namespace radask::studies {

UnpackedFiles::UnpackedFiles(const Workspace& workspace) : root_(workspace.folder("unpacked")) {}

QDir UnpackedFiles::folderFor(const QString& zipPath) const {
  return {root_.filePath(sha256(zipPath).left(32))};
}

void UnpackedFiles::discard(const QString& path) const {
  if (!path.startsWith(root_.path() + '/')) return;
  QFile::remove(path);
  auto folder = QFileInfo(path).path();
  while (folder != root_.path() && root_.rmdir(folder)) folder = QFileInfo(folder).path();
}

}  // namespace radask::studies
