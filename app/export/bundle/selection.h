#pragma once

#include <functional>

#include "app/privacy/screening.h"
#include "app/review/analysis/filter.h"
#include "app/review/reviewed_case.h"

namespace radask {

using ExportProgress = std::function<void(const QString& task, double fraction)>;

/// What a bundle is made of, still with its identity.
struct Selection {
  /// With the verdicts that pass the filter. Without a filter, also those that withdraw one, so that a site
  /// that has the earlier verdict learns of it, and the recorded answers that nobody has judged.
  static Selection of(Workspace& workspace, const Filter& filter, const ExportProgress& progress);

  std::vector<ReviewedCase> cases;
  std::vector<ScreenedPicture> pictures;
  std::vector<std::size_t> pictureOf;  // for each case

  /// One for each distinct content, which is held back if any copy is. Those that are held back come first.
  [[nodiscard]] std::vector<ScreenedPicture> distinctPictures() const;
};

}  // namespace radask
