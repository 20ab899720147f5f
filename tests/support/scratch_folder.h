#pragma once

#include <stdexcept>

#include <QDir>
#include <QTemporaryDir>

namespace radask::test {

/// A temporary folder that makes the subfolders it is asked for.
class ScratchFolder {
 public:
  [[nodiscard]] QString path() const { return folder_.path(); }

  [[nodiscard]] QString path(const QString& name) const {
    const QFileInfo file(QDir(path()), name);
    QDir().mkpath(file.path());
    return file.filePath();
  }

  /// Returns the file's path.
  QString write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QFile::WriteOnly) || file.write(bytes) != bytes.size())
      throw std::runtime_error("cannot write");
    return file.fileName();
  }

 private:
  QTemporaryDir folder_;
};

inline QByteArray contentsOf(const QString& path) {
  QFile file(path);
  if (!file.open(QFile::ReadOnly)) throw std::runtime_error("cannot read");
  return file.readAll();
}

}  // namespace radask::test
