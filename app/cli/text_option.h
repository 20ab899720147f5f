#pragma once

#include <CLI/CLI.hpp>

#include <QStringList>

namespace radask::cli {

/// An option or argument that fills a QString.
inline CLI::Option* addText(CLI::App& app, const std::string& name, QString& target,
                            const std::string& help) {
  return app.add_option_function<std::string>(
      name, [&target](const std::string& text) { target = QString::fromStdString(text); }, help);
}

/// As addText, for any number of values. Each is taken as typed, even one in square brackets.
inline CLI::Option* addTexts(CLI::App& app, const std::string& name, QStringList& target,
                             const std::string& help) {
  const bool isNamed = name.starts_with('-');
  const auto keep = [&target, isNamed](const CLI::results_t& texts) {
    for (const auto& text : texts) target << QString::fromStdString(text);
    if (isNamed) target.removeLast();  // CLI11 ends each use of a named option with an empty value
    return true;
  };
  // To CLI11 this is one value of many parts; it would split each of many values at its commas.
  return app.add_option(name, keep, help)
      ->type_size(1, 1'000'000)
      ->type_name("TEXT ...")
      ->trigger_on_parse(isNamed);
}

}  // namespace radask::cli
