#include "app/tables/column_name.h"

#include <QRegularExpression>

namespace radask::tables {

QString columnName(QString heading) {
  static const QRegularExpression betweenWords(R"([^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu}))");
  return heading.replace(betweenWords, " ").simplified().toLower().replace(' ', '_');
}

}  // namespace radask::tables
