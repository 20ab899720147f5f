#pragma once

#include <QStringList>

namespace radask::studies {

/// The words of `fields` without case, accents or name separators. SQLite itself folds only ASCII.
QString searchText(const QStringList& fields);

}  // namespace radask::studies
