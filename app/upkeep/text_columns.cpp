#include "app/upkeep/text_columns.h"

#include "app/workspace/database.h"

namespace radask {

std::vector<Column> textColumns(Database& database) {
  auto row = database.run(R"(SELECT tables.name, columns.name
                             FROM pragma_table_list AS tables, pragma_table_info(tables.name) AS columns
                             WHERE tables.type = 'table' AND tables.strict AND columns.type = 'TEXT')");
  std::vector<Column> columns;
  while (row.next()) columns.push_back({row.value(0).toString(), row.value(1).toString()});
  return columns;
}

}  // namespace radask
