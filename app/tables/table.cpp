#include "app/tables/table.h"

#include <QFile>
#include <QStringDecoder>

#include "app/archives/zip_reader.h"
#include "app/format.h"
#include "app/tables/column_name.h"
#include "app/tables/delimited_text.h"
#include "app/tables/json_lines.h"
#include "app/tables/workbook.h"
#include "inference/error.h"

namespace radask {
namespace {

using tables::Grid;

constexpr std::int64_t maxMebibytes = 256;  // of a file, and of a workbook's XML
constexpr std::int64_t maxCells = 20'000'000;
constexpr int maxTitleRows = 100;

QByteArray readBytes(const QString& path) {
  QFile file(path);
  if (!file.open(QFile::ReadOnly))
    throw Error("Cannot read {}: {}. Check the path.", path, file.errorString());
  if (file.size() > maxMebibytes << 20) {
    throw Error("{} is over the limit of {} MiB for a table. Split it.", path, maxMebibytes);
  }
  return file.readAll();
}

QString decodedText(const QString& path, const QByteArray& bytes) {
  QStringDecoder decode(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8),
                        QStringDecoder::Flag::Stateless);
  QString text = decode(bytes);
  if (decode.hasError() || text.contains(QChar::Null)) {
    throw Error("{} is neither UTF-8 text nor xlsx. Save it as \"CSV UTF-8\" or as xlsx.", path);
  }
  return text;
}

QStringList columnNames(QStringList headings) {
  for (auto& heading : headings) heading = tables::columnName(heading);
  return headings;
}

[[noreturn]] void refuseHeader(const QString& path, const QStringList& required) {
  throw Error("{} lacks one of the columns it needs: {}. Name them in its first row.", path,
              required.join(", "));
}

/// Reads up to and including the header. Empty if there is none.
QStringList findHeader(Grid& grid, const QStringList& required) {
  for (int above = 0; above <= maxTitleRows; ++above) {
    const auto row = grid.nextRow();
    if (!row) break;
    auto names = columnNames(row->cells);
    const auto named = [&](const QString& name) { return names.contains(name); };
    if (!names.join("").isEmpty() && std::ranges::all_of(required, named)) return names;
  }
  return {};
}

enum class StrayCells { Ignore, Refuse };

std::vector<TableRow> readBody(const QString& path, Grid& grid, const QStringList& header,
                               StrayCells strays) {
  std::vector<TableRow> rows;
  while (const auto source = grid.nextRow()) {
    if (strays == StrayCells::Refuse && !source->cells.mid(header.size()).join("").trimmed().isEmpty()) {
      throw Error(
          "{}, line {}: there are more cells than columns. Put quotes around text that holds the delimiter.",
          path, source->line);
    }
    TableRow row{.line = source->line};
    for (qsizetype column = 0; column < header.size(); ++column) {
      if (header[column].isEmpty()) continue;
      auto& cell = row.cells[header[column]];
      const auto text = source->cells.value(column).trimmed();
      if (!cell.isEmpty() && !text.isEmpty() && cell != text) {
        throw Error("{}, line {}: two columns named {} disagree. Rename one.", path, row.line,
                    header[column]);
      }
      if (cell.isEmpty()) cell = text;
    }
    // Files that were joined end to end repeat their header.
    const bool repeatsHeader = header.size() > 1 && tables::columnName(source->cells.value(0)) == header[0] &&
                               columnNames(source->cells) == header;
    if (!row.isEmpty() && !repeatsHeader) rows.push_back(std::move(row));
    if (std::ssize(rows) * header.size() > maxCells) {
      throw Error("{} is over the limit of {} cells. Split it.", path, maxCells);
    }
  }
  return rows;
}

std::vector<TableRow> readWorkbook(const QString& path, const QStringList& required) {
  for (const auto& sheet : tables::readSheets(path, maxMebibytes << 20)) {
    const auto header = findHeader(*sheet, required);
    if (!header.isEmpty()) return readBody(path, *sheet, header, StrayCells::Ignore);
  }
  refuseHeader(path, required);
}

/// The delimiter is the one that gives the widest header. A single column is split by tabs, so not at all.
std::vector<TableRow> readDelimited(const QString& path, const QString& text, const QStringList& required) {
  std::optional<tables::DelimitedText> best;
  QStringList header;
  std::exception_ptr failure;
  for (const QChar delimiter : {u'\t', u',', u';'}) {
    tables::DelimitedText grid(path, text, delimiter);
    try {
      if (auto names = findHeader(grid, required); names.size() > header.size()) {
        header = std::move(names);
        best = grid;
      }
    } catch (const Error&) {
      failure = std::current_exception();  // under a wrong delimiter, sound quotes can look unclosed
    }
  }
  if (best) return readBody(path, *best, header, StrayCells::Refuse);
  if (failure) std::rethrow_exception(failure);
  refuseHeader(path, required);
}

}  // namespace

std::vector<TableRow> readTable(const QString& path, const QStringList& required) {
  const auto bytes = readBytes(path);
  if (looksLikeZip(bytes)) return readWorkbook(path, required);
  const auto text = decodedText(path, bytes);
  if (!QStringView(text).trimmed().startsWith('{')) return readDelimited(path, text, required);

  auto rows = tables::readJsonLines(path, text);
  for (const auto& name : required) {
    if (std::ranges::none_of(rows, [&](const TableRow& row) { return row.cells.contains(name); })) {
      throw Error("{} has no field named {}. Add it to each line.", path, name);
    }
  }
  return rows;
}

bool isUsed(const std::vector<TableRow>& rows, const QString& column) {
  return std::ranges::any_of(rows, [&](const TableRow& row) { return !row.cells.value(column).isEmpty(); });
}

}  // namespace radask
