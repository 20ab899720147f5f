#include "app/tables/delimited_text.h"

#include "app/format.h"
#include "app/tables/formula_guard.h"
#include "inference/error.h"

namespace radask::tables {

DelimitedText::DelimitedText(QString path, QString text, QChar delimiter)
    : path_(std::move(path)), text_(std::move(text)), delimiter_(delimiter) {
  text_.replace("\r\n", "\n").replace('\r', '\n');
}

std::optional<GridRow> DelimitedText::nextRow() {
  if (at_ >= text_.size()) return {};
  GridRow row{.line = line_};
  for (bool more = true; more; ++at_) {
    const auto quoted = quotedCell();
    row.cells << unguarded(quoted ? *quoted : plainCell());
    more = at_ < text_.size() && text_.at(at_) == delimiter_;
  }
  ++line_;
  return row;
}

std::optional<QString> DelimitedText::quotedCell() {
  const auto opening = afterSpaces(at_);
  if (opening == text_.size() || text_.at(opening) != '"') return {};
  auto closing = text_.indexOf('"', opening + 1);
  while (closing >= 0 && QStringView(text_).sliced(closing).startsWith(u"\"\"")) {
    closing = text_.indexOf('"', closing + 2);
  }
  if (closing < 0) throw Error("{}, line {}: a quote is never closed. Close it or remove it.", path_, line_);
  const auto end = afterSpaces(closing + 1);
  if (!endsCell(end)) return {};

  auto cell = text_.sliced(opening + 1, closing - opening - 1).replace("\"\"", "\"");
  line_ += static_cast<int>(cell.count('\n'));
  at_ = end;
  return cell;
}

QString DelimitedText::plainCell() {
  const auto start = at_;
  while (!endsCell(at_)) ++at_;
  return text_.sliced(start, at_ - start);
}

bool DelimitedText::endsCell(qsizetype at) const {
  return at == text_.size() || text_.at(at) == delimiter_ || text_.at(at) == '\n';
}

qsizetype DelimitedText::afterSpaces(qsizetype at) const {
  while (at < text_.size() && text_.at(at) == ' ') ++at;
  return at;
}

}  // namespace radask::tables
