#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "app/json.h"

namespace radask {

/// What a record lacks is null, never an empty text or a zero.
inline nlohmann::ordered_json orNull(const QString& text) {
  return text.isEmpty() ? nlohmann::ordered_json() : nlohmann::ordered_json(text);
}

inline nlohmann::ordered_json orNull(std::optional<double> value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

}  // namespace radask
