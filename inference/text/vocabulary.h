#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "inference/files.h"

namespace radask {

/// Tokens and their ids, each of which is below the `size` of the model's word table.
class Vocabulary {
 public:
  static Vocabulary fromLines(const Path& path, int size);
  static Vocabulary fromJson(const Path& path, int size);

  [[nodiscard]] std::optional<std::int64_t> find(const std::string& token) const;
  /// Throws if the token is missing.
  [[nodiscard]] std::int64_t require(const std::string& token) const;
  /// Empty for an id without a token. It searches them all, so it is for a few at a time.
  [[nodiscard]] std::string tokenOf(std::int64_t id) const;

 private:
  using Ids = std::unordered_map<std::string, std::int64_t>;
  Vocabulary(Path path, Ids ids, int size);

  Path path_;
  Ids ids_;
};

}  // namespace radask
