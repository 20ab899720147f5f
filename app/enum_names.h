#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <QStringList>

namespace radask {

/// How tables, options and the workspace spell an enum's values, in the enum's order.
template <typename Enum, std::size_t Count>
struct EnumNames {
  std::array<const char*, Count> names;

  QString operator()(Enum value) const { return names.at(static_cast<std::size_t>(value)); }

  [[nodiscard]] std::optional<Enum> parse(const QString& text) const {
    const auto found = std::ranges::find_if(names, [&](const char* name) {
      return text.compare(QLatin1StringView(name), Qt::CaseInsensitive) == 0;
    });
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
  }

  [[nodiscard]] QStringList all() const { return {names.begin(), names.end()}; }
};

}  // namespace radask
