#pragma once

#include <algorithm>
#include <vector>

#include <QMap>
#include <QStringList>

namespace radask {

struct TableRow {
  int line = 0;                  // in the file or sheet, from 1, for messages
  QMap<QString, QString> cells;  // by column name in lower case, with "_" between words; trimmed

  [[nodiscard]] bool isEmpty() const { return std::ranges::all_of(cells, &QString::isEmpty); }
};

/// Reads CSV, TSV, xlsx or JSON Lines. The header is the first row that names every column in `required`.
/// Empty rows are dropped. Throws an Error that names the file and cause.
std::vector<TableRow> readTable(const QString& path, const QStringList& required);

/// Whether any row fills the column.
bool isUsed(const std::vector<TableRow>& rows, const QString& column);

}  // namespace radask
