#pragma once

#include <QDir>

namespace radask {
class Workspace;
}

namespace radask::studies {

/// The workspace's copies of images that came in zips, with a folder for each zip.
class UnpackedFiles {
 public:
  explicit UnpackedFiles(const Workspace& workspace);

  /// The same for the same content, so that a zip imported twice is unpacked once.
  [[nodiscard]] QDir folderFor(const QString& zipPath) const;
  /// Deletes a file only if it is one of these copies.
  void discard(const QString& path) const;

 private:
  QDir root_;
};

}  // namespace radask::studies
