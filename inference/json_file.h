#pragma once

#include <nlohmann/json.hpp>

#include "inference/error.h"
#include "inference/files.h"

namespace radask {

using Json = nlohmann::json;

/// Parses the file and hands it to `read`. Bad syntax or a missing field is reported with the file's name.
template <typename Read>
auto readJson(const Path& path, const Read& read) {
  try {
    return read(Json::parse(readFile(path)));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error("{} is damaged: {}.", path.string(), cause.substr(cause.find(' ') + 1));
  }
}

inline void writeJson(const Path& path, const Json& json) { writeFile(path, json.dump(1) + '\n'); }

}  // namespace radask
