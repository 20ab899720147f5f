#pragma once

#include <vector>

#include <QString>

namespace radask {

class Database;

struct Column {
  QString table;
  QString name;
};

/// Of every ordinary table, so that upkeep reaches tables that are added later.
std::vector<Column> textColumns(Database& database);

}  // namespace radask
