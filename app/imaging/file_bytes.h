#pragma once

#include <QByteArray>
#include <QFile>

namespace radask {

/// A whole file, of which only the parts that are looked at are read. All here throw a Refusal.
class MappedFile {
 public:
  explicit MappedFile(const QString& path);
  [[nodiscard]] QByteArrayView bytes() const { return bytes_; }

 private:
  QFile file_;
  QByteArrayView bytes_;
};

/// The first `length` bytes, or fewer if the file is shorter.
QByteArray readStart(const QString& path, qsizetype length);

/// A hash of a file's size, start, middle and end. It is cheap at any size; a match does not prove a copy.
std::int64_t fingerprint(const QString& path);

/// In hexadecimal.
QString sha256(const QString& path);

}  // namespace radask
