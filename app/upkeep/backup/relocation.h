#pragma once

#include <QStringList>

namespace radask {

class Database;

/// Makes records that name files under the `subfolders` of `from` name them under `to`.
void relocate(Database& database, const QString& from, const QString& to, const QStringList& subfolders);

}  // namespace radask
