#pragma once

#include "app/datasets/dataset.h"

namespace radask {

/// A folder of images for each class, either right in `folder` or in its train, val and test folders. Without
/// those, patients are split 70, 10 and 20%. No splits if there are fewer than two classes.
Dataset readClassFolders(const QDir& folder);

}  // namespace radask
