#pragma once

#include <QStringList>

namespace radask {

/// The migration step that adds the search index. Its triggers keep the index true to studies, reports and
/// verdicts.
QStringList searchIndexStep();

}  // namespace radask
