#pragma once

#include <QDir>

#include "app/export/bundle/contents.h"

namespace radask::bundle {

/// Writes report.pdf: the methods, the failure analysis, the reviewers' agreement and some failures. Their
/// pictures must be in `folder` already.
void writeReport(const QDir& folder, const Contents& contents, const QString& methods);

}  // namespace radask::bundle
