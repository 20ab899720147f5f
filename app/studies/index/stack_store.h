#pragma once

#include "app/studies/index/stacking.h"
#include "app/workspace/database.h"

/// Only a summary of each stack is stored. The order of slices is worked out when it is asked for,
/// so an import never has to renumber the images that came before.
namespace radask::studies {

/// For the column `geometry`.
QVariant packed(const std::optional<SliceGeometry>& geometry);

/// The stack that holds the image whose `column` is `value`; empty if there is no such image.
Stack stackWith(Database& database, const QString& column, const QVariant& value);

/// Brings a series' stacks up to date with its images, and drops the series, study and patient if emptied.
void restack(Database& database, qint64 series);

}  // namespace radask::studies
