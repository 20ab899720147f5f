#pragma once

#include "app/tables/grid.h"

namespace radask::tables {

/// RFC 4180 with any delimiter and any line ending. Quotes that do not enclose a whole cell are text.
class DelimitedText final : public Grid {
 public:
  /// `path` is for messages.
  DelimitedText(QString path, QString text, QChar delimiter);

  std::optional<GridRow> nextRow() override;

 private:
  std::optional<QString> quotedCell();
  QString plainCell();
  [[nodiscard]] bool endsCell(qsizetype at) const;
  [[nodiscard]] qsizetype afterSpaces(qsizetype at) const;

  QString path_;
  QString text_;
  QChar delimiter_;
  qsizetype at_ = 0;
  int line_ = 1;
};

}  // namespace radask::tables
