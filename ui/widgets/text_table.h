#pragma once

#include <QWidget>

namespace radask::ui {

/// A few rows of plain text under a row of headings. The first column is on the left, the others on the
/// right.
QWidget* textTable(const QStringList& headings, const QList<QStringList>& rows);

}  // namespace radask::ui
