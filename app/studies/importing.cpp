#include "app/studies/importing.h"

#include <QDeadlineTimer>
#include <QtConcurrentMap>
#include <QtConcurrentRun>

#include "app/archives/zip_reader.h"
#include "app/imaging/file_bytes.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "app/studies/import/file_feed.h"
#include "app/studies/index/index_writer.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

using namespace studies;

/// A batch is one transaction and one report. Large ones are cheaper, but studies must appear at once and
/// cancelling must not wait long, even for a CD. So batches start small and grow while they stay quick.
constexpr int smallestBatch = 16;
constexpr int largestBatch = 1024;
constexpr std::chrono::milliseconds quickBatch(300);

/// What a file's header showed it to be.
struct Scan {
  std::optional<ScannedImage> image;
  QStringList referencedFiles;
  bool isZip = false;
  ImportResult otherwise;
};

Scan scanHeader(const QString& path) {
  try {
    return {.image = ScannedImage{path, FileStamp::of(path), ImageFile::readHeader(path)}};
  } catch (const NotAnImage& other) {
    const auto& files = other.info().referencedFiles;
    return {.referencedFiles = files,
            .otherwise = {.reason = files.isEmpty() ? "DICOM without a picture, such as a report"
                                                    : "A DICOMDIR; the files that it lists are imported"}};
  } catch (const UnknownFormat&) {
    return {.isZip = looksLikeZip(InputFile(path).block(4)), .otherwise = {.reason = notAnImageReason}};
  }
}

Scan scan(const Candidate& candidate) {
  if (candidate.settled) return {.otherwise = *candidate.settled};
  try {
    return scanHeader(candidate.path);
  } catch (const std::exception& error) {
    return {.otherwise = failure(QString(error.what()).replace(candidate.path, candidate.shownPath))};
  }
}

class Importer {
 public:
  Importer(Workspace& workspace, ImportMode mode)
      : database_(workspace.database()), mode_(mode), copies_(workspace), feed_(workspace.path(), copies_) {}

  void run(const QStringList& paths, const std::function<bool(const ImportBatch&)>& report) {
    if (!feed_.addPaths(paths, [&] { return report({.total = feed_.total()}); })) return;
    // One batch's headers are read while the one before is written.
    for (auto batch = startBatch(); !batch.files.empty();) {
      const QDeadlineTimer quick(quickBatch);
      auto next = startBatch();
      if (!report(finishBatch(batch))) {
        next.scans.cancel();
        for (const auto& file : next.files) discardUnlessIndexed(file);
        return;
      }
      batchSize_ =
          std::clamp(quick.hasExpired() ? batchSize_ / 2 : batchSize_ * 2, smallestBatch, largestBatch);
      batch = next.files.empty() ? startBatch() : std::move(next);  // the last may have added to the feed
    }
  }

 private:
  struct Batch {
    std::vector<Candidate> files;
    QFuture<Scan> scans;
  };

  Batch startBatch() {
    auto files = feed_.take(batchSize_);
    for (auto& file : files) {
      if (!file.settled && isIndexedAndUnchanged(database_, file.path)) {
        file.settled = {.status = ImportStatus::Known};
      }
    }
    return {files, QtConcurrent::mapped(&readers_, files, scan)};
  }

  ImportBatch finishBatch(const Batch& batch) {
    const auto scans = batch.scans.results();
    ImportBatch finished;
    database_.transaction([&] {
      IndexWriter writer(database_, mode_);
      for (qsizetype i = 0; i < scans.size(); ++i) {
        const auto& file = batch.files[i];
        if (scans[i].isZip) {
          feed_.addZip(file.path);
          continue;
        }
        // A zip's files are all imported anyway, and lie under other names.
        if (!file.isUnpacked()) feed_.addReferenced(file.path, scans[i].referencedFiles);
        auto& result = finished.results.emplace_back(scans[i].image ? writer.write(*scans[i].image)
                                                                    : scans[i].otherwise);
        result.path = file.shownPath;
        if (result.status != ImportStatus::Skipped && result.indexedPath.isEmpty())
          result.indexedPath = file.path;
        if (result.status != ImportStatus::Added) discardUnlessIndexed(file);
      }
      writer.finish();
    });
    finished.done = done_ += static_cast<int>(batch.files.size());
    finished.total = feed_.total();
    return finished;
  }

  void discardUnlessIndexed(const Candidate& file) {
    if (file.isUnpacked() && !isIndexedAndUnchanged(database_, file.path))
      copies_.discardUnlessAskedAbout(file.path, database_);
  }

  Database& database_;
  ImportMode mode_;
  OwnCopies copies_;
  FileFeed feed_;
  QThreadPool readers_;  // its own, so that an import cannot starve the viewer's tasks or be starved by them
  int batchSize_ = smallestBatch;
  int done_ = 0;
};

}  // namespace

void importPaths(Workspace& workspace, const QStringList& paths, ImportMode mode,
                 const std::function<bool(const ImportBatch&)>& report) {
  Importer(workspace, mode).run(paths, report);
}

QFuture<ImportBatch> importInBackground(const QString& workspaceFolder, const QStringList& paths,
                                        ImportMode mode) {
  static QThreadPool imports;
  return QtConcurrent::run(&imports, [=](QPromise<ImportBatch>& promise) {
    try {
      Workspace workspace(workspaceFolder);
      importPaths(workspace, paths, mode, [&promise](const ImportBatch& batch) {
        promise.setProgressRange(0, batch.total);
        promise.setProgressValue(batch.done);
        if (!batch.results.empty()) promise.addResult(batch);
        return !promise.isCanceled();
      });
    } catch (const std::exception& error) {
      promise.addResult(ImportBatch{.results = {failure(error.what())}});
    }
  });
}

}  // namespace radask
