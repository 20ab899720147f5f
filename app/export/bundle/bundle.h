#pragma once

#include "app/export/bundle/selection.h"
#include "app/settings.h"

namespace radask {

struct BundleOptions {
  Filter filter;
  bool withOverlays = true;
  bool withDicom = true;      // de-identified copies of the source files
  bool withCaptures = false;  // each answer as a Secondary Capture
  Settings settings;          // for the models that compute the overlays
};

struct BundleSummary {
  int questions = 0;
  int verdicts = 0;
  int pictures = 0;  // that were written
  int heldBack = 0;
  int redacted = 0;  // cases whose question or model's answer lost something
  int overlays = 0;
  int withoutModel = 0;  // answers that have no overlay, because their model is gone
  int dicomFiles = 0;
  int uncopied = 0;  // DICOM files of a kind that cannot be copied

  /// What was written, and what was not.
  [[nodiscard]] QString text() const;
};

/// Throws unless `folder` is empty or not there yet.
void requireRoomForBundle(const QString& folder);

/// Writes a de-identified research bundle beside `folder`, and gives it that name once it is whole. Needs a
/// QGuiApplication, for fonts.
BundleSummary writeBundle(
    Workspace& workspace, const QString& folder, const BundleOptions& options = {},
    const ExportProgress& progress = [](const QString&, double) {});

}  // namespace radask
