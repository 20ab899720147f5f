#pragma once

#include <QHash>

#include "app/datasets/dataset.h"

namespace radask {

/// A link is something that cases in different splits must not share, such as a patient or a picture.
using FixedSplits = QHash<QString, Split>;

/// Gives each case, which is a list of links, a split, and adds its links to `fixed`. A case takes the split
/// of any link that has one, and gets none if its links have two. The others go, in whole groups and in an
/// order that is as good as random, to where the shares 70, 15 and 15% lack most: to training first.
std::vector<std::optional<Split>> assignSplits(const std::vector<QStringList>& cases, FixedSplits& fixed);

}  // namespace radask
