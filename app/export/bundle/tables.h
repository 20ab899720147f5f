#pragma once

#include <QDir>

#include "app/export/bundle/contents.h"

namespace radask::bundle {

/// Writes answers, verdicts, boxes and dataset, each as CSV and JSON Lines, and counts the splits.
void writeTables(const QDir& folder, Contents& contents);

}  // namespace radask::bundle
