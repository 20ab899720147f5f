#pragma once

#include "app/export/figure/figure.h"

namespace radask {

class Pseudonyms;

/// Writes a figure that has been de-identified as a Secondary Capture. Its UIDs match those of a
/// de-identified copy of `source`. The captures of one study with the same `batch` share a new series.
void writeCapture(const Figure& figure, const PictureName& source, const Pseudonyms& pseudonyms,
                  const QString& batch, const QString& path);

enum class Identity {
  Removed,
  Kept  // the patient and study of the figure's file, so that a PACS files the capture with that study
};

/// Writes one figure, which still has its identity, in a series of its own.
void exportCapture(Workspace& workspace, const Figure& figure, Identity identity, const QString& path);

}  // namespace radask
