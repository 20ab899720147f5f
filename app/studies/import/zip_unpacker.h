#pragma once

#include <QDir>
#include <QSet>

#include "app/archives/zip_reader.h"
#include "app/studies/import/candidate.h"

namespace radask::studies {

/// Copies a zip's images, and nothing else, into a folder, one at a time.
class ZipUnpacker {
 public:
  ZipUnpacker(const QString& zipPath, const QDir& folder);

  /// None at the end. A file that fails is returned as settled; a zip that fails throws.
  std::optional<Candidate> next();

 private:
  [[nodiscard]] QString targetPath() const;
  void unpack(QByteArray firstBlock, const QString& target);

  QString zipPath_;
  QDir folder_;
  ZipReader zip_;
  QSet<QString> targets_;
};

}  // namespace radask::studies
