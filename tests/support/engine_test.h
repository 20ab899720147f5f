#pragma once

#include <random>

#include <gmock/gmock.h>

#include "inference/engine/picture.h"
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

inline Picture noise(int width, int height, unsigned seed) {
  std::mt19937 random(seed);
  Picture picture{width, height, 1, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
  for (auto& pixel : picture.pixels) pixel = random() % 256;
  return picture;
}

/// Matches a function that throws an Error whose message has all the `parts`.
template <typename... Parts>
auto failsWith(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(parts)...));
}

}  // namespace radask::test
