#include "app/upkeep/backup/backup.h"

#include <nlohmann/json.hpp>

#include <QBuffer>
#include <QDirListing>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QUrl>

#include "app/archives/zip_writer.h"
#include "app/format.h"
#include "app/json.h"
#include "app/paths.h"
#include "app/upkeep/backup/backup_format.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Caches, locks, the live database, and what is being written.
bool isTransient(const QString& name) {
  static const QRegularExpression pattern(
      R"(\A(cache/|models/\.|workspace\.sqlite|[^/]*\.lock\z|jobs/.*(lock|reserve|errors\.txt|\.partial)\z))");
  return pattern.match(name).hasMatch();
}

/// By name in the workspace.
QMap<QString, QString> lastingFiles(const QDir& root) {
  using enum QDirListing::IteratorFlag;
  QMap<QString, QString> paths;
  for (const auto& entry : QDirListing(root.path(), Recursive | FollowDirSymlinks | IncludeHidden)) {
    const auto name = root.relativeFilePath(entry.filePath());
    if (entry.isFile() && !isTransient(name)) paths[name] = entry.filePath();
  }
  return paths;
}

void addJson(ZipWriter& zip, const QString& name, const nlohmann::json& json) {
  QBuffer buffer;
  buffer.setData(QByteArray::fromStdString(json.dump(1)));
  buffer.open(QBuffer::ReadOnly);
  zip.add(name, buffer);
}

BackupSummary addFiles(ZipWriter& zip, const QMap<QString, QString>& paths, const UpkeepProgress& progress) {
  double total = 1;
  for (const auto& path : paths) total += static_cast<double>(QFileInfo(path).size());
  BackupSummary summary;
  nlohmann::json list;
  for (const auto& [name, path] : paths.asKeyValueRange()) {
    progress("Copying", static_cast<double>(summary.bytes) / total);
    QFile file(path);  // radask replaces files and never changes them, so an open one stays as it is
    if (!file.open(QFile::ReadOnly)) {
      if (!file.exists() && !name.startsWith("models/"))
        continue;  // a temporary, or a finished job's checkpoint
      throw Error("Cannot read {}: {}. Try the backup again.", path, file.errorString());
    }
    const QString entry = backup::filesPrefix + QUrl::toPercentEncoding(name, "/ ");
    zip.add(entry, file);
    list[entry.toStdString()] = {
        {"bytes", file.size()},
        {"modified_ms", file.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch()}};
    ++summary.files;
    summary.bytes += file.size();
  }
  addJson(zip, backup::listName, list);
  return summary;
}

void requirePlaceFor(const QFileInfo& target, const QDir& root, IfTaken ifTaken) {
  if (target.isDir()) throw Error("{} is a folder. Name a file, such as backup.zip.", target.filePath());
  if (ifTaken == IfTaken::Refuse && QFile::exists(target.filePath()))
    throw Error("{} exists already. Choose another name, or give --overwrite.", target.filePath());
  if ((target.dir().canonicalPath() + '/').startsWith(root.canonicalPath() + '/'))
    throw Error("{} is inside the workspace. Choose a place outside it.", target.filePath());
}

}  // namespace

BackupSummary backUp(Workspace& workspace, const QString& path, IfTaken ifTaken,
                     const UpkeepProgress& progress) {
  const QFileInfo target(path);
  requirePlaceFor(target, workspace.path(), ifTaken);
  const QTemporaryDir unseen(target.dir().filePath(".radask-XXXXXX"));  // by other users
  if (!unseen.isValid()) throw Error("Cannot write {}: {}.", path, unseen.errorString());
  const auto lock = lockForUpkeep(workspace);

  // The database comes first. A file is written before its record, so each that it names is there by now.
  progress("Copying the records", 0);
  const auto snapshot = workspace.folder("cache/backup").filePath(backup::databaseName);
  QFile::remove(snapshot);
  const auto tidy = qScopeGuard([&] { QFile::remove(snapshot); });
  workspace.database().run("VACUUM INTO ?", {snapshot});
  auto paths = lastingFiles(workspace.path());
  paths[backup::databaseName] = snapshot;

  const auto written = unseen.filePath(target.fileName());
  ZipWriter zip(written);
  addJson(zip, backup::headerName,
          {{"format", backup::format},
           {"version", RADASK_VERSION},
           {"made_at", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
           {"workspace", workspace.path()}});
  const auto summary = addFiles(zip, paths, progress);
  zip.commit();
  QFile::setPermissions(written, QFile::ReadOwner | QFile::WriteOwner);
  requirePlaceFor(target, workspace.path(), ifTaken);
  std::filesystem::rename(toPath(written), toPath(path));
  return summary;
}

}  // namespace radask
