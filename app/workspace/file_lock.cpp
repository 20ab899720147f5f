#include "app/workspace/file_lock.h"

#include <sys/file.h>

#include <QDeadlineTimer>
#include <QThread>

#include "app/format.h"
#include "inference/error.h"

namespace radask {

FileLock::FileLock(const QString& path) : file_(std::make_unique<QFile>(path)) {
  if (!file_->open(QFile::ReadWrite)) throw Error("Cannot open {}: {}.", path, file_->errorString());
}

std::optional<FileLock> FileLock::take(const QString& path, Mode mode, std::chrono::milliseconds patience) {
  FileLock lock(path);
  const QDeadlineTimer deadline(patience);
  while (flock(lock.file_->handle(), LOCK_NB | (mode == Mode::Alone ? LOCK_EX : LOCK_SH)) != 0) {
    if (errno != EWOULDBLOCK) throw Error("Cannot lock {}: {}.", path, qt_error_string());
    if (deadline.hasExpired()) return {};
    QThread::msleep(20);
  }
  return lock;
}

}  // namespace radask
