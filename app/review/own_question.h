#pragma once

#include "app/review/case.h"

namespace radask {

/// Stores a question and answer that a reviewer wrote for the picture of `sibling`. Returns their case's id.
qint64 recordOwnQuestion(Workspace& workspace, const Case& sibling, const QString& question,
                         const QString& answer, const QString& reviewer);

}  // namespace radask
