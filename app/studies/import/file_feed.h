#pragma once

#include <deque>

#include "app/studies/import/own_copies.h"
#include "app/studies/import/zip_unpacker.h"

namespace radask::studies {

/// The files that an import has yet to look at, each of them once.
class FileFeed {
 public:
  FileFeed(const QString& workspaceFolder, const OwnCopies& copies);

  /// Lists folders to any depth, without hidden files. Returns false once `goOn`, asked for each folder,
  /// does.
  bool addPaths(const QStringList& paths, const std::function<bool()>& goOn);
  void addReferenced(const QString& dicomdir, const QStringList& files);
  void addZip(const QString& path) { zips_.push_back(path); }

  /// Up to `count` files; none when all have been taken.
  std::vector<Candidate> take(int count);
  /// Of files met so far.
  [[nodiscard]] int total() const { return total_; }

 private:
  void addFile(Candidate file);
  bool addFolder(const QString& path, const std::function<bool()>& goOn);
  void unpackOne();

  const OwnCopies& copies_;
  QSet<QString> seenFiles_;
  QSet<QString> seenFolders_;  // canonical, so that links cannot loop
  std::deque<Candidate> files_;
  std::deque<QString> zips_;
  std::optional<ZipUnpacker> unpacker_;  // of the first zip
  int total_ = 0;
};

}  // namespace radask::studies
