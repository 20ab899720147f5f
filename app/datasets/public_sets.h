#pragma once

#include <QDir>

#include "app/datasets/dataset.h"

// Each reader returns no splits if the folder does not hold its data set.

namespace radask {

/// The English questions only: the Chinese ones are split differently, and would leak test images.
Dataset readSlake(const QDir& folder);
/// The split of Nguyen et al. (2019) if present, else the release's own.
Dataset readVqaRad(const QDir& folder);
Dataset readVqaMed2019(const QDir& folder);

}  // namespace radask
