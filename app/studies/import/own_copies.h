#pragma once

#include <QDir>

namespace radask {
class Database;
class Workspace;
}  // namespace radask

namespace radask::studies {

/// The workspace's copies of images that came in zips or from a PACS.
class OwnCopies {
 public:
  explicit OwnCopies(const Workspace& workspace);

  /// The same for the same content, so that a zip imported twice is unpacked once.
  [[nodiscard]] QDir folderForZip(const QString& zipPath) const;
  [[nodiscard]] const QDir& retrievedFolder() const { return retrieved_; }
  /// Also those that an interrupted import left out of the library.
  [[nodiscard]] QStringList all() const;
  [[nodiscard]] bool contains(const QString& path) const;
  /// Deletes a file only if it is one of these copies.
  void discard(const QString& path) const;
  /// An answer's file stays, as its header is all that tells whose the answer is.
  void discardUnlessAskedAbout(const QString& path, Database& database) const;

 private:
  QDir unpacked_;
  QDir retrieved_;
};

}  // namespace radask::studies
