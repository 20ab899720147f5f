#pragma once

#include <QSaveFile>

#include "app/enum_names.h"
#include "app/json.h"

namespace radask {

/// Writes a table that `readTable` reads back, and in which a spreadsheet finds no formula.
class TableWriter {
 public:
  enum class Format { Csv, Tsv, Xlsx, JsonLines };
  static constexpr EnumNames<Format, 4> extensions{{"csv", "tsv", "xlsx", "jsonl"}};

  /// The format goes by the extension, and the columns by the fields of `example`.
  TableWriter(const QString& path, const nlohmann::ordered_json& example);

  /// `record` has the example's fields, in their order. Lists and objects become JSON text.
  void add(const nlohmann::ordered_json& record);
  /// Replaces the file in one step. Without this it stays as it was.
  void save();

  [[nodiscard]] int rows() const { return rows_; }

 private:
  void write(const nlohmann::ordered_json& values);
  [[noreturn]] void fail() const;

  QSaveFile file_;
  Format format_;
  QByteArray sheetRows_;
  int rows_ = 0;
};

}  // namespace radask
