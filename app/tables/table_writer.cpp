#include "app/tables/table_writer.h"

#include <nlohmann/json.hpp>

#include <QFileInfo>

#include "app/format.h"
#include "app/tables/formula_guard.h"
#include "app/tables/workbook_writer.h"
#include "inference/error.h"

namespace radask {
namespace {

using Record = nlohmann::ordered_json;

TableWriter::Format formatOf(const QString& path) {
  if (const auto format = TableWriter::extensions.parse(QFileInfo(path).suffix())) return *format;
  throw Error("Cannot tell the format of {}. End its name with one of: .{}", path,
              TableWriter::extensions.all().join(", ."));
}

/// Text is always quoted, since a spreadsheet may split at another delimiter than ours.
QByteArray delimitedRow(const Record& values, char delimiter) {
  QByteArrayList cells;
  for (const auto& value : values) {
    if (value.empty() || value.is_number() || value.is_boolean()) {
      cells << (value.empty() ? QByteArray() : QByteArray::fromStdString(value.dump()));
    } else {
      const auto text = value.is_string() ? value.get<QString>() : QString::fromStdString(value.dump());
      cells << '"' + tables::guarded(text).toUtf8().replace('"', "\"\"") + '"';
    }
  }
  return cells.join(delimiter) + "\r\n";
}

}  // namespace

TableWriter::TableWriter(const QString& path, const Record& example) : file_(path), format_(formatOf(path)) {
  if (format_ != Format::Xlsx && !file_.open(QFile::WriteOnly)) fail();
  if (format_ == Format::JsonLines) return;
  if (format_ != Format::Xlsx) file_.write("\xEF\xBB\xBF");  // or Excel takes it for a legacy encoding
  auto names = Record::array();
  for (const auto& field : example.items()) names.push_back(field.key());
  write(names);
}

void TableWriter::add(const Record& record) {
  write(record);
  ++rows_;
}

void TableWriter::write(const Record& values) {
  if (format_ == Format::Xlsx) {
    sheetRows_ += tables::sheetRow(values);
  } else if (format_ == Format::JsonLines) {
    file_.write(QByteArray::fromStdString(values.dump() + '\n'));
  } else {
    file_.write(delimitedRow(values, format_ == Format::Csv ? ',' : '\t'));
  }
}

void TableWriter::save() {
  if (format_ == Format::Xlsx) return tables::writeWorkbook(file_.fileName(), sheetRows_);
  if (!file_.commit()) fail();
}

void TableWriter::fail() const { throw Error("Cannot write {}: {}.", file_.fileName(), file_.errorString()); }

}  // namespace radask
