#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace radask {

/// A failure that the user can act on. Its message names the file, cause and remedy, never a patient.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

inline void requireRange(std::string_view field, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  throw Error("{} is {}, but must be from {} to {}.", field, value, lowest, highest);
}

}  // namespace radask
