#pragma once

#include <cstdint>

#include <QFile>

namespace radask {

/// A regular file, open for reading. It is never mapped: a scratched CD must give an error, not a signal.
/// Failures throw a Refusal.
class InputFile : public QFile {
 public:
  explicit InputFile(const QString& path);

  /// From the current position; shorter at the end of the file.
  QByteArray block(qint64 length);
};

/// A hash of a file's size, start, middle and end. It is cheap at any size; a match does not prove a copy.
std::int64_t fingerprint(InputFile& file);

bool haveSameBytes(const QString& firstPath, const QString& secondPath);

/// In hexadecimal.
QString sha256(const QString& path);

}  // namespace radask
