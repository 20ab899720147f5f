#pragma once

#include <CLI/CLI.hpp>

#include "app/datasets/dataset.h"

namespace radask::cli {

/// --split, where "all" leaves `target` empty.
inline void addSplitOption(CLI::App& command, std::optional<Split>& target) {
  const auto keep = [&target](const std::string& text) {
    target = parseSplit(QString::fromStdString(text));
    if (!target && text != "all")
      throw CLI::ValidationError("--split", "must be train, validation, test or all");
  };
  command.add_option_function<std::string>("--split", keep, "train, validation, test (the default) or all");
}

}  // namespace radask::cli
