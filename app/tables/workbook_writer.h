#pragma once

#include <QByteArray>

#include "app/json.h"

namespace radask::tables {

/// The XML of one row of a sheet. Numbers and booleans are those; all else is text, never a formula.
std::string sheetRow(const nlohmann::ordered_json& values);

/// Writes an xlsx file whose one sheet has these rows, with the first frozen in view.
void writeWorkbook(const QString& path, const QByteArray& sheetRows);

}  // namespace radask::tables
