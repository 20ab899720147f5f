#pragma once

#include <cstdlib>
#include <filesystem>

namespace radask::test {

/// A path among the reference files and data sets, which are not part of the project.
/// A test that does not find it skips.
inline std::filesystem::path sharedPath(const std::filesystem::path& relative) {
  const char* root = std::getenv("RADASK_SHARED");
  return std::filesystem::absolute(root != nullptr ? root : "../shared") / relative;
}

}  // namespace radask::test
