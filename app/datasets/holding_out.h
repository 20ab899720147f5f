#pragma once

#include "app/datasets/dataset.h"

namespace radask {

/// Moves whole patients from the training split to `split`, until it has `pictures` of theirs or more. A
/// picture of no known patient is one of its own. The choice follows from their names alone, so every run
/// agrees on it.
void holdOut(Dataset& dataset, Split split, std::size_t pictures);

/// Keeps a `fraction` of the training pictures, and at least one, of each first label. With one seed, a
/// smaller fraction is part of every larger one.
void keepFraction(Dataset& dataset, double fraction, int seed);

/// Drops the questions of a category from every split, and returns how many they were.
std::size_t leaveOut(Dataset& dataset, const QString& category);

}  // namespace radask
