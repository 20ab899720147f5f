#pragma once

#include "app/datasets/captions.h"

// Each returns a data set without splits if the folder does not hold it.

namespace radask {

Dataset readRoco(const QDir& folder);
Dataset readMedicat(const QDir& folder, CaptionUse use);

}  // namespace radask
