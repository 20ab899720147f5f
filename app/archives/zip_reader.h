#pragma once

#include <cstdint>
#include <memory>

#include <QString>

struct archive;

namespace radask {

bool looksLikeZip(QByteArrayView start);

/// Reads the regular files of a zip one after another. Failures throw an Error that names the zip.
class ZipReader {
 public:
  /// Reading more than `maxExpandedBytes` in all fails, whatever sizes the zip declares.
  ZipReader(const QString& path, std::int64_t maxExpandedBytes);

  /// Moves to the next file; false at the end.
  bool next();
  /// As the zip spells it: not safe to use as a path.
  [[nodiscard]] const QString& name() const { return name_; }
  /// The current file's next block; empty at its end. After a failure, later files may still be read.
  QByteArray read();

 private:
  [[noreturn]] void fail() const;

  QString path_;
  std::int64_t maxExpandedBytes_;
  std::int64_t expandedBytes_ = 0;
  std::int64_t declaredBytes_ = 0;  // by the end of the current file
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  QString name_;
};

}  // namespace radask
