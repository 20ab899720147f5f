#include "inference/files.h"

#include <cerrno>
#include <fstream>
#include <sstream>

#include "inference/error.h"

namespace radask {
namespace {

std::string systemCause() { return std::generic_category().message(errno); }

}  // namespace

std::string readFile(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("Cannot read {}: {}.", path.string(), systemCause());
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::vector<std::string> readLines(const Path& path) {
  std::istringstream content(readFile(path));
  std::vector<std::string> lines;
  for (std::string line; std::getline(content, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(std::move(line));
  }
  return lines;
}

void writeFile(const Path& path, const std::function<void(std::ostream&)>& write) {
  const auto partial = Path(path) += ".partial";
  std::ofstream file(partial, std::ios::binary);
  write(file);
  file.close();
  if (!file) {
    const auto cause = systemCause();
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    throw Error("Cannot write {}: {}. Check the folder and its free space.", path.string(), cause);
  }
  std::filesystem::rename(partial, path);
}

void writeFile(const Path& path, const std::string& content) {
  writeFile(path, [&](std::ostream& file) { file << content; });
}

}  // namespace radask
