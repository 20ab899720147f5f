#pragma once

#include <QString>

// A spreadsheet that opens delimited text runs a cell that starts with =, +, - or @ as a formula. An
// apostrophe in front keeps it text.

namespace radask::tables {

QString guarded(const QString& cell);
/// Undoes `guarded`.
QString unguarded(const QString& cell);

}  // namespace radask::tables
