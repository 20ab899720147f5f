#pragma once

#include "app/upkeep/forgetting/traces.h"

namespace radask::forgetting {

/// What no record ties to a patient, and only the look of their pictures does.
struct Likenesses {
  AffectedModels models;
  QStringList strayPictures;  // kept, but never recorded, as when a queue's making is cancelled

  static Likenesses of(Workspace& workspace, const Traces& traces, const UpkeepProgress& progress);
};

}  // namespace radask::forgetting
