#pragma once

#include "app/review/reviewed_case.h"

namespace radask::bundle {

/// The paths of a case's files inside the bundle. Those that it lacks are empty.
struct CaseFiles {
  QString overlay;
  QString dicom;
  QString capture;
};

/// What a bundle says, all of it de-identified.
struct Contents {
  /// Numbered from 1. A case's path is that of its picture inside the bundle, or empty if that is held back.
  std::vector<ReviewedCase> cases;
  std::vector<CaseFiles> files;  // for each case
  QString selection;             // the filter, in words
  int pictures = 0;
  int heldBack = 0;
  int masked = 0;
  std::map<Split, int> splits;  // questions of the data set; empty if it is not split
};

}  // namespace radask::bundle
