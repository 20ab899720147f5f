#pragma once

#include <string>

#include <fmt/format.h>

#include <QString>

/// Lets a QString stand in fmt::format and in an Error's message.
template <>
struct fmt::formatter<QString> : fmt::formatter<std::string> {
  auto format(const QString& text, fmt::format_context& context) const {
    return fmt::formatter<std::string>::format(text.toStdString(), context);
  }
};
