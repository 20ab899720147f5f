#pragma once

#include <vector>

#include <QFutureWatcher>

#include "app/studies/importing.h"

namespace radask::ui {

/// The imports that run in the background. They run side by side, so that a file opens during a long one.
class Imports : public QObject {
  Q_OBJECT

 public:
  /// Of all the imports since none was running.
  struct Tally {
    int added = 0;
    int known = 0;
    int located = 0;
    std::vector<ImportResult> skipped;
    bool cancelled = false;
  };

  Imports(QString workspaceFolder, QObject* parent);
  ~Imports() override;

  /// Gives the library's path for the first image as soon as there is one. If there is none, the future fails
  /// with the reason, or is cancelled with the import.
  QFuture<QString> start(const QStringList& paths, ImportMode mode = ImportMode::Add);
  /// What has been imported by now stays.
  void cancel();

  [[nodiscard]] bool isRunning() const { return !running_.empty(); }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// In files. `done` is 0 while folders are being listed.
  [[nodiscard]] int done() const { return sum(&Watcher::progressValue); }
  [[nodiscard]] int total() const { return sum(&Watcher::progressMaximum); }

 Q_SIGNALS:
  void progressed();
  void libraryChanged();
  void finished();

 private:
  using Watcher = QFutureWatcher<ImportBatch>;

  void count(const ImportResult& result, ImportMode mode);
  [[nodiscard]] int sum(int (Watcher::*measure)() const) const;

  QString workspaceFolder_;
  std::vector<Watcher*> running_;
  Tally tally_;
};

/// A skipped file's path and reason, as one sentence.
QString describeSkipped(const ImportResult& file);

}  // namespace radask::ui
