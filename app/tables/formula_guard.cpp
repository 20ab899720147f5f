#include "app/tables/formula_guard.h"

#include <algorithm>

namespace radask::tables {
namespace {

/// Apostrophes of the text's own are looked past, so that the guard can always be told from them.
bool needsGuard(const QString& cell) {
  const auto first = std::ranges::find_if(cell, [](QChar each) { return each != '\'' && !each.isSpace(); });
  return first != cell.end() && QStringView(u"=+-@").contains(*first);
}

}  // namespace

QString guarded(const QString& cell) { return needsGuard(cell) ? '\'' + cell : cell; }

QString unguarded(const QString& cell) {
  return cell.startsWith('\'') && needsGuard(cell) ? cell.sliced(1) : cell;
}

}  // namespace radask::tables
