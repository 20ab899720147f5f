#pragma once

#include <QDir>

#include "app/export/bundle/bundle.h"
#include "app/export/bundle/contents.h"
#include "app/export/figure/case_figures.h"

namespace radask {
class Deidentifier;
}

namespace radask::bundle {

/// Writes the files that show pixels, and counts them in a summary. Each passes through here, and so through
/// its masks. Give it the cases model by model, and within those picture by picture.
class PictureWriter {
 public:
  PictureWriter(Workspace& workspace, const QDir& folder, const BundleOptions& options,
                const Deidentifier& deidentifier, BundleSummary& summary);

  /// `shared` is `original` de-identified, and gets the path and hash of its picture in the bundle.
  CaseFiles write(const Case& original, const ScreenedPicture& screened, Case& shared);

 private:
  void load(const Case& original, const ScreenedPicture& screened);
  QString copyOf(const PictureName& source, const QString& patient);
  /// Makes the subfolder.
  [[nodiscard]] QString pathOf(const QString& file) const;

  Workspace& workspace_;
  QDir folder_;
  const BundleOptions& options_;
  const Deidentifier& deidentifier_;
  BundleSummary& summary_;
  CaseFigures figures_;
  QString batch_;
  QHash<QString, QString> copies_;  // by the source's hash

  // The latest picture.
  const ScreenedPicture* loaded_ = nullptr;
  Picture asSeen_;
  Picture masked_;
  QString maskedHash_;
};

}  // namespace radask::bundle
