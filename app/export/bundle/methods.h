#pragma once

#include "app/export/bundle/contents.h"

namespace radask {
class Redactor;
}

namespace radask::bundle {

/// A paragraph for a paper: version, models with their hashes, data and seeds, cases, review and splits.
QString methodsText(Workspace& workspace, const Contents& contents, const QString& modelFolder,
                    const Redactor& redactor);

}  // namespace radask::bundle
