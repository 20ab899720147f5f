#pragma once

#include <random>

#include <gmock/gmock.h>

#include "inference/error.h"
#include "inference/files.h"

namespace radask::test {

/// A folder that lasts as long as this object.
class Scratch {
 public:
  Scratch() { std::filesystem::create_directory(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path); }

  /// A new folder inside it.
  [[nodiscard]] Path folder(const Path& name) const {
    std::filesystem::create_directory(path / name);
    return path / name;
  }

  const Path path = std::filesystem::temp_directory_path() / fmt::format("radask-{}", std::random_device()());
};

/// Matches a function that throws an Error whose message has all the `parts`.
template <typename... Parts>
auto failsWith(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(parts)...));
}

}  // namespace radask::test
