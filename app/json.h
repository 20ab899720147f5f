#pragma once

#include <nlohmann/json_fwd.hpp>

#include <QString>

/// Lets a QString stand in JSON.
template <>
struct nlohmann::adl_serializer<QString> {
  template <typename Json>
  static void to_json(Json& json, const QString& text) {
    json = text.toStdString();
  }
  template <typename Json>
  static void from_json(const Json& json, QString& text) {
    text = QString::fromStdString(json.template get<std::string>());
  }
};
