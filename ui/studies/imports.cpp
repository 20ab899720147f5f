#include "ui/studies/imports.h"

#include <memory>

#include <QPromise>

#include "app/format.h"
#include "inference/error.h"

namespace radask::ui {
namespace {

/// Watches an import's results for its first image.
class FirstImage {
 public:
  FirstImage() { promise_.start(); }

  [[nodiscard]] QFuture<QString> future() const { return promise_.future(); }

  void see(const ImportResult& result) {
    ++files_;
    if (result.status == ImportStatus::Skipped) {
      lastSkipped_ = result;
    } else if (!future().isFinished()) {
      promise_.addResult(result.indexedPath);
      promise_.finish();
    }
  }

  void giveUp() {
    if (future().isFinished()) return;
    const QString cause = files_ == 1
                              ? describeSkipped(lastSkipped_)
                              : Imports::tr("No images were found. radask opens DICOM, PNG, JPEG and TIFF.");
    promise_.setException(std::make_exception_ptr(Error("{}", cause)));
    promise_.finish();
  }

 private:
  QPromise<QString> promise_;
  ImportResult lastSkipped_;
  int files_ = 0;
};

}  // namespace

Imports::Imports(QString workspaceFolder, QObject* parent)
    : QObject(parent), workspaceFolder_(std::move(workspaceFolder)) {}

Imports::~Imports() {
  for (auto* watcher : running_) watcher->cancel();  // or the program would not end before they do
}

QFuture<QString> Imports::start(const QStringList& paths, ImportMode mode) {
  if (!isRunning()) tally_ = {};
  auto* watcher = running_.emplace_back(new Watcher(this));
  const auto firstImage = std::make_shared<FirstImage>();
  connect(watcher, &Watcher::resultReadyAt, this, [this, watcher, mode, firstImage](int place) {
    const ImportBatch batch = watcher->resultAt(place);
    for (const ImportResult& result : batch.results) {
      count(result, mode);
      firstImage->see(result);
    }
    Q_EMIT libraryChanged();
    Q_EMIT progressed();
  });
  connect(watcher, &Watcher::finished, this, [this, watcher, firstImage] {
    if (!watcher->isCanceled()) firstImage->giveUp();
    std::erase(running_, watcher);
    watcher->deleteLater();
    Q_EMIT libraryChanged();  // a cancelled import does not report its last batch
    Q_EMIT progressed();
    Q_EMIT finished();
  });
  watcher->setFuture(importInBackground(workspaceFolder_, paths, mode));
  Q_EMIT progressed();
  return firstImage->future();
}

void Imports::cancel() {
  tally_.cancelled = true;
  for (auto* watcher : running_) watcher->cancel();
}

void Imports::count(const ImportResult& result, ImportMode mode) {
  if (result.status == ImportStatus::Added) {
    ++tally_.added;
  } else if (result.status == ImportStatus::Known) {
    ++(result.located ? tally_.located : tally_.known);
  } else if (mode == ImportMode::Add || result.failed) {
    tally_.skipped.push_back(result);
  }
}

int Imports::sum(int (Watcher::*measure)() const) const {
  int total = 0;
  for (const auto* watcher : running_) total += (watcher->*measure)();
  return total;
}

QString describeSkipped(const ImportResult& file) {
  return file.reason.contains(file.path) ? file.reason : file.path + ": " + file.reason;
}

}  // namespace radask::ui
