#include "app/pacs/study_query.h"

#include <QRegularExpression>

#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

/// The first and last day of a day, month or year; invalid if it is none of them.
std::pair<QDate, QDate> daysOf(const QString& text) {
  static const QRegularExpression pattern(R"(\A(\d{4})(?:(\d\d)(\d\d)|[-/.](\d\d?)(?:[-/.](\d\d?))?)?\z)");
  const auto match = pattern.match(text);
  if (!match.hasMatch()) return {};
  const auto month = match.captured(2) + match.captured(4);
  const auto day = match.captured(3) + match.captured(5);
  const QDate first(match.captured(1).toInt(), month.isEmpty() ? 1 : month.toInt(),
                    day.isEmpty() ? 1 : day.toInt());
  return {first, day.isEmpty() ? first.addMonths(month.isEmpty() ? 12 : 1).addDays(-1) : first};
}

}  // namespace

QString namePattern(const QString& typed) {
  static const QRegularExpression dicomSyntax(R"([*?^])");
  auto name = typed.simplified();
  if (name.isEmpty() || name.contains(dicomSyntax)) return name;
  auto parts = name.split(',', Qt::SkipEmptyParts);
  for (auto& part : parts) part = part.trimmed() + '*';
  return parts.join('^');
}

QString dateRange(const QString& typed) {
  static const QRegularExpression dicomRange(R"(\A(\d{8})?-(\d{8})?\z)");
  const auto text = typed.simplified().remove(' ');
  if (text.isEmpty()) return {};
  const auto ends = text.split(dicomRange.match(text).hasMatch() ? "-" : "..");
  const auto from = daysOf(ends.first()).first;
  const auto until = daysOf(ends.last()).second;
  if (ends.size() > 2 || from.isValid() == ends.first().isEmpty() ||
      until.isValid() == ends.last().isEmpty() || ends.join("").isEmpty() ||
      (until.isValid() && from > until)) {
    throw Error("That is not a date. Write 2024-03-31, 2024-03, 2024, or a range such as 2023-11..2024-02.");
  }
  const auto spelled = [](QDate day) { return day.toString("yyyyMMdd"); };
  return from == until ? spelled(from) : spelled(from) + '-' + spelled(until);
}

}  // namespace radask
