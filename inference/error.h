#pragma once

#include <format>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace radask {

/// A failure that the user can act on. Its message names the file, cause and remedy, never a patient.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(std::format_string<Args...> message, Args&&... args)
      : std::runtime_error(std::format(message, std::forward<Args>(args)...)) {}
};

inline void requireRange(std::string_view field, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  throw Error("{} is {}, but must be from {} to {}.", field, value, lowest, highest);
}

}  // namespace radask
