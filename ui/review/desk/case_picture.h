#pragma once

#include <QSize>

#include "app/review/case.h"
#include "ui/viewer/slice_loader.h"

namespace radask::ui {

/// A case's picture, ready to show.
struct CasePicture {
  SharedSlice slice;  // at full depth while its file is at hand; null if nothing can be read
  int sliceCount = 1;
  std::optional<Window> window;
  QSize keptSize;  // in whose pixels boxes are
  QString remark;  // why it is not the file that shows
};

/// Decodes, so keep it off the GUI thread.
CasePicture loadCasePicture(Workspace& workspace, const Case& subject);

}  // namespace radask::ui
