#pragma once

#include <format>
#include <string>

#include <QString>

/// Lets a QString stand in std::format and in an Error's message.
template <>
struct std::formatter<QString> : std::formatter<std::string> {
  auto format(const QString& text, std::format_context& context) const {
    return std::formatter<std::string>::format(text.toStdString(), context);
  }
};
