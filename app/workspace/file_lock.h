#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include <QFile>

namespace radask {

/// A lock that the system frees when its process ends, however it ends. QLockFile cannot tell that of a
/// process on another machine of a cluster.
class FileLock {
 public:
  enum class Mode { Alone, Shared };

  /// None if it is still held by others after `patience`.
  static std::optional<FileLock> take(const QString& path, Mode mode = Mode::Alone,
                                      std::chrono::milliseconds patience = {});

 private:
  explicit FileLock(const QString& path);

  std::unique_ptr<QFile> file_;
};

}  // namespace radask
