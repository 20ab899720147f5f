#include "app/tables/json_lines.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStringTokenizer>

#include "app/format.h"
#include "app/tables/column_name.h"
#include "inference/error.h"

namespace radask::tables {
namespace {

QString cellText(const QJsonValue& value) {
  if (value.isNull() || value.isString()) return value.toString().trimmed();
  return QString::fromUtf8(value.toJson(QJsonDocument::Compact));
}

}  // namespace

std::vector<TableRow> readJsonLines(const QString& path, const QString& text) {
  std::vector<TableRow> rows;
  QHash<QString, QString> columnNames;
  int line = 0;
  for (const auto json : qTokenize(text, u'\n')) {
    ++line;
    if (json.trimmed().isEmpty()) continue;
    QJsonParseError error;
    const auto document = QJsonDocument::fromJson(json.toUtf8(), &error);
    if (!document.isObject()) {
      throw Error("{}, line {}: {}. Give one JSON object on each line.", path, line,
                  document.isNull() ? error.errorString() : "not an object");
    }
    TableRow row{.line = line};
    const auto object = document.object();
    for (auto field = object.begin(); field != object.end(); ++field) {
      auto& name = columnNames[field.key()];
      if (name.isEmpty()) name = columnName(field.key());
      row.cells[name] = cellText(field.value());
    }
    if (!row.isEmpty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace radask::tables
