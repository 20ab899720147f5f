#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace radask {

using Path = std::filesystem::path;

std::string readFile(const Path& path);
/// The file's lines, without their LF or CRLF.
std::vector<std::string> readLines(const Path& path);

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
void writeFile(const Path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const Path& path, const std::string& content);

}  // namespace radask
