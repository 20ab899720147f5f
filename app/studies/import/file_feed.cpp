#include "app/studies/import/file_feed.h"

#include <QDeadlineTimer>
#include <QDirListing>

#include "inference/error.h"

namespace radask::studies {

FileFeed::FileFeed(const QString& workspaceFolder, const OwnCopies& copies)
    : copies_(copies), seenFolders_{QDir(workspaceFolder).canonicalPath()} {}

bool FileFeed::addPaths(const QStringList& paths, const std::function<bool()>& goOn) {
  for (const auto& path : paths) {
    const QFileInfo entry(path);
    if (!entry.isDir()) {
      addFile({entry.absoluteFilePath()});
    } else if (!addFolder(QDir::cleanPath(entry.absoluteFilePath()), goOn)) {
      return false;
    }
  }
  return true;
}

bool FileFeed::addFolder(const QString& path, const std::function<bool()>& goOn) {
  const QFileInfo folder(path);
  const auto canonical = folder.canonicalFilePath();
  if (seenFolders_.contains(canonical)) return true;
  seenFolders_ << canonical;
  if (!folder.isReadable()) {
    addFile({.path = path, .settled = failure(QString("Cannot list %1. Check its permissions.").arg(path))});
  }

  QStringList files;
  QStringList folders;
  for (const auto& entry : QDirListing(path)) (entry.isDir() ? folders : files) << entry.filePath();
  files.sort();
  folders.sort();
  for (const auto& file : files) addFile({file});
  return goOn() && std::ranges::all_of(folders, [&](const QString& child) { return addFolder(child, goOn); });
}

void FileFeed::addReferenced(const QString& dicomdir, const QStringList& files) {
  const auto folder = QFileInfo(dicomdir).path() + '/';
  for (const auto& file : files) {
    const auto path = QDir::cleanPath(folder + file);
    // Linux shows a plain CD's names in lower case.
    const auto lowerCase = QDir::cleanPath(folder + file.toLower());
    if (path.startsWith(folder))
      addFile({!QFile::exists(path) && QFile::exists(lowerCase) ? lowerCase : path});
  }
}

void FileFeed::addFile(Candidate file) {
  if (seenFiles_.contains(file.path)) return;
  seenFiles_ << file.path;
  files_.push_back(std::move(file));
  ++total_;
}

std::vector<Candidate> FileFeed::take(int count) {
  // Large files are slow to unpack, and cancelling waits for the batch.
  const QDeadlineTimer patience(std::chrono::milliseconds(250));
  while (std::ssize(files_) < count && !zips_.empty() && (files_.empty() || !patience.hasExpired()))
    unpackOne();

  const auto end = files_.begin() + std::min<std::ptrdiff_t>(count, std::ssize(files_));
  std::vector<Candidate> taken(std::move_iterator(files_.begin()), std::move_iterator(end));
  files_.erase(files_.begin(), end);
  return taken;
}

void FileFeed::unpackOne() {
  const auto zip = zips_.front();
  std::optional<Candidate> file;
  try {
    if (!unpacker_) unpacker_.emplace(zip, copies_.folderForZip(zip));
    file = unpacker_->next();
  } catch (const Error& error) {
    file = {.path = zip, .settled = failure(error.what())};
  }
  if (!file || !file->isUnpacked()) {
    unpacker_.reset();
    zips_.pop_front();
  }
  if (!file) return;
  files_.push_back(std::move(*file));
  ++total_;
}

}  // namespace radask::studies
