#pragma once

#include "app/datasets/dataset.h"

// Each returns a data set without splits if the folder does not hold it.

namespace radask {

/// Frontal views and the five labels of its competition, as in GLoRIA (Huang et al., 2021). Its valid.csv is
/// the test split, and 5,000 training images validate.
Dataset readChexpert(const QDir& folder);
/// Its test labels are not public, so the training images are split 70, 15 and 15%.
Dataset readRsnaPneumonia(const QDir& folder);
/// With the seven classes of p_meth_label.
Dataset readMelinda(const QDir& folder);

}  // namespace radask
