#pragma once

#include <QSqlQuery>

#include "app/review/reviewed_case.h"

// Cases and verdicts as rows of their tables, for ReviewStore.

namespace radask::rows {

/// In the order of `valuesOf`. Neither has the id.
extern const QString caseColumns;
extern const QString verdictColumns;

QVariantList valuesOf(const Case& subject);
QVariantList valuesOf(const Verdict& verdict);

/// These read an id at `column`, and the columns above after it.
Case caseAt(const QSqlQuery& row, int column);
Verdict verdictAt(const QSqlQuery& row, int column);

}  // namespace radask::rows
