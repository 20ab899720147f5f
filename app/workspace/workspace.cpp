#include "app/workspace/workspace.h"

#include "app/format.h"
#include "app/workspace/default_folder.h"
#include "inference/error.h"

namespace radask {
namespace {

QDir privateFolder(const QString& path) {
  const QFileInfo info(QDir::cleanPath(QDir(path).absolutePath()));
  QDir().mkpath(info.path());
  QDir().mkdir(info.filePath(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  if (!info.isDir()) {
    throw Error("Cannot create the folder {}. Check permissions and free space, or choose another workspace.",
                info.filePath());
  }
  return {info.filePath()};
}

/// SQLite gives its side files the permissions of this one.
QString databaseIn(const QDir& root) {
  auto path = root.filePath("workspace.sqlite");
  if (const QDir pictures(root.filePath("pictures"));
      pictures.exists() && !pictures.isEmpty() && QFileInfo(path).size() == 0) {
    throw Error(
        "{} is missing or empty, though the workspace holds pictures. Restore a backup into a new folder, or "
        "choose another "
        "workspace.",
        path);
  }
  QFile file(path);
  std::ignore = file.open(QFile::WriteOnly | QFile::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
  return path;
}

}  // namespace

Workspace::Workspace(const QString& folder)
    : root_(privateFolder(orDefaultWorkspace(folder))), database_(databaseIn(root_)) {}

QDir Workspace::folder(const QString& name) const {
  QDir result = root_;
  for (const auto& part : name.split('/')) result = privateFolder(result.filePath(part));
  return result;
}

QString Workspace::setting(const QString& name) {
  auto query = database_.run("SELECT value FROM settings WHERE name = ?", {name});
  return query.next() ? query.value(0).toString() : QString();
}

void Workspace::setSetting(const QString& name, const QString& value) {
  database_.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {name, value});
}

}  // namespace radask
