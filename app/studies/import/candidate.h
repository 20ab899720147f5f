#pragma once

#include <optional>

#include "app/studies/importing.h"

namespace radask::studies {

/// A file on its way into the index.
struct Candidate {
  QString path;
  QString shownPath = path;
  std::optional<ImportResult> settled;  // if its fate is known without reading its header

  [[nodiscard]] bool isUnpacked() const { return path != shownPath; }
};

inline constexpr auto notAnImageReason = "Not a DICOM, PNG, JPEG or TIFF file";

inline ImportResult failure(const QString& reason) { return {.reason = reason, .failed = true}; }

}  // namespace radask::studies
