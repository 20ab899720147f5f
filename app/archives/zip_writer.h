#pragma once

#include <memory>

#include <QSaveFile>

struct archive;

namespace radask {

/// Writes a zip without compression, owners or dates. The file appears whole at commit, or not at all.
class ZipWriter {
 public:
  explicit ZipWriter(const QString& path);

  /// Copies all of `content`, which is open.
  void add(const QString& name, QIODevice& content);
  void commit();

 private:
  void require(bool succeeded) const;

  QSaveFile file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace radask
