#pragma once

#include <QHash>
#include <QSet>

#include "app/imaging/image_info.h"
#include "app/studies/importing.h"
#include "app/workspace/database.h"

namespace radask::studies {

/// Tells, without reading a file, whether it has changed.
struct FileStamp {
  qint64 bytes = 0;
  qint64 modifiedMs = 0;

  static FileStamp of(const QString& path);
  bool operator==(const FileStamp&) const = default;
};

struct ScannedImage {
  QString path;
  FileStamp stamp;
  ImageHeader header;
};

bool isIndexedAndUnchanged(Database& database, const QString& path);

/// Enters images into the index. It lives for one transaction.
class IndexWriter {
 public:
  IndexWriter(Database& database, ImportMode mode) : database_(database), mode_(mode) {}

  /// Leaves the result's path to the caller.
  ImportResult write(const ScannedImage& image);
  /// Restacks the series that were written to.
  void finish();

 private:
  void insert(const ScannedImage& image);
  qint64 seriesFor(const ScannedImage& image);

  Database& database_;
  ImportMode mode_;
  QHash<QStringList, qint64> seriesByIdentity_;
  QSet<qint64> touchedSeries_;
};

}  // namespace radask::studies
