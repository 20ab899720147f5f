#include "app/cli/console.h"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <QRegularExpression>

namespace radask::cli {
namespace {

/// Files' text must not reach the terminal as escape sequences.
QString printable(std::string_view text) {
  static const QRegularExpression controls(R"([^\P{Cc}\n])");
  return QString::fromUtf8(text).replace(controls, " ");
}

QString cellText(const Record& value) {
  if (value.is_null()) return {};
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "";
  if (value.is_number_float()) return QString::number(value.get<double>(), 'f', 3);
  return printable(value.is_string() ? value.get<std::string>() : value.dump()).simplified();
}

}  // namespace

void Console::result(const Record& record, std::string_view text) const {
  clearProgress();
  std::cout << (json ? record.dump(-1, ' ', false, Record::error_handler_t::replace)
                     : printable(text).toStdString())
            << '\n'
            << std::flush;
}

void Console::table(const std::vector<Record>& records, const std::vector<std::string>& fields) const {
  if (json || records.empty()) {
    for (const auto& record : records) result(record, {});
    return;
  }
  std::vector<QString> lines(records.size() + 1);
  for (const auto& field : fields) {
    std::vector<QString> column{QString::fromStdString(field).toUpper().replace('_', ' ')};
    for (const auto& record : records) column.push_back(cellText(record.value(field, Record())));
    const auto width = std::ranges::max(column, {}, &QString::size).size() + 2;
    for (std::size_t row = 0; row < lines.size(); ++row) lines[row] += column[row].leftJustified(width);
  }
  for (auto& line : lines) {
    while (line.endsWith(' ')) line.chop(1);
    result({}, line.toStdString());
  }
}

void Console::note(std::string_view text) const {
  clearProgress();
  std::cerr << printable(text).toStdString() << '\n';
}

void Console::progress(std::string_view task, double fraction) const {
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr int barWidth = 30;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string bar(static_cast<std::size_t>(fraction * barWidth), '#');
  std::cerr << fmt::format("\r\x1b[K[{:<{}}] {:3.0f}% {}", bar, barWidth, 100 * fraction, task);
  progressShown_ = true;
  if (fraction == 1) clearProgress();
}

void Console::fail(Record item, std::string_view cause) {
  failed_ = true;
  note(fmt::format("radask: {}", cause));
  item["error"] = cause;
  if (json) result(item, {});
}

void Console::attempt(const Record& item, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    fail(item, error.what());
  }
}

void Console::clearProgress() const {
  if (std::exchange(progressShown_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace radask::cli
