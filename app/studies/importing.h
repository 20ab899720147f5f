#pragma once

#include <functional>
#include <vector>

#include <QFuture>
#include <QStringList>

namespace radask {

class Workspace;

enum class ImportMode {
  Add,    // add new images, and note the new place of any that have moved
  Locate  // only the latter
};

enum class ImportStatus { Added, Known, Skipped };

struct ImportResult {
  QString path;  // for a file in a zip, the zip's path followed by the name inside
  ImportStatus status = ImportStatus::Skipped;
  QString reason;
  bool failed = false;   // skipped though it may have been an image: damaged, missing, unsupported, too large
  bool located = false;  // known, and missing from its old place
  QString indexedPath;   // where the library has the image, which may be a copy or an unpacked file
};

/// Files that have just been dealt with. Their images are already in the library.
struct ImportBatch {
  std::vector<ImportResult> results;
  int done = 0;
  int total = 0;  // grows as zips and DICOMDIRs are opened
};

/// Imports files, folders, DICOMDIRs and zips, reading headers only. `report` returns false to cancel;
/// it is also called, with no results, while folders are listed. What was imported by then stays.
void importPaths(Workspace& workspace, const QStringList& paths, ImportMode mode,
                 const std::function<bool(const ImportBatch&)>& report);

/// The same on another thread, with a result for each batch, progress and cancel.
/// A failure of the workspace itself arrives as a last, failed result.
QFuture<ImportBatch> importInBackground(const QString& workspaceFolder, const QStringList& paths,
                                        ImportMode mode = ImportMode::Add);

}  // namespace radask
