#pragma once

#include "app/tables/table.h"

namespace radask::tables {

/// One object a line. Arrays and objects within it become JSON text. `path` is for messages.
std::vector<TableRow> readJsonLines(const QString& path, const QString& text);

}  // namespace radask::tables
