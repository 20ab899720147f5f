#pragma once

#include <functional>

#include <CLI/CLI.hpp>

#include <QFileInfo>

#include "app/format.h"
#include "inference/error.h"

namespace radask::cli {

/// Adds --overwrite. Without it, what this returns throws for a file that exists.
inline std::function<void(const QString& path)> addOverwriteFlag(CLI::App& command) {
  return [flag = command.add_flag("--overwrite", "Replace the file if it exists")](const QString& path) {
    if (flag->count() == 0 && QFileInfo::exists(path))
      throw Error("{} exists. Name a new file, or give --overwrite.", path);
  };
}

}  // namespace radask::cli
