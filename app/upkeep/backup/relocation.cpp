#include "app/upkeep/backup/relocation.h"

#include "app/upkeep/text_columns.h"
#include "app/worded.h"
#include "app/workspace/database.h"

namespace radask {

void relocate(Database& database, const QString& from, const QString& to, const QStringList& subfolders) {
  if (from == to) return;
  database.transaction([&] {
    // Triggers follow a moved file from table to table, which would move it twice.
    QMap<QString, QString> triggers;
    for (auto row = database.run("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'"); row.next();)
      triggers[row.value(0).toString()] = row.value(1).toString();
    for (const auto& name : triggers.keys()) database.run(worded(R"(DROP TRIGGER "{}")", name));

    for (const auto& [table, column] : textColumns(database)) {
      if (!database.run(worded(R"(SELECT 1 FROM "{}" WHERE instr("{}", ?))", table, column), {from}).next())
        continue;
      for (const auto& subfolder : subfolders) {
        const auto before = worded("{}/{}/", from, subfolder);
        database.run(
            worded(R"(UPDATE OR IGNORE "{0}" SET "{1}" = replace("{1}", ?, ?) WHERE instr("{1}", ?))", table,
                   column),
            {before, worded("{}/{}/", to, subfolder), before});
      }
    }
    for (const auto& definition : triggers) database.run(definition);
  });
}

}  // namespace radask
