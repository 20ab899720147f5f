#pragma once

#include <optional>

#include <QStringList>

namespace radask::tables {

struct GridRow {
  int line = 0;  // where it starts, from 1
  QStringList cells;
};

/// Rows of cells, read one at a time, before any of them is known to be the header.
class Grid {
 public:
  virtual ~Grid() = default;
  virtual std::optional<GridRow> nextRow() = 0;
};

}  // namespace radask::tables
