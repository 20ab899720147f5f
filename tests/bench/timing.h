#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <iostream>

#include <fmt/format.h>

namespace radask::test {

inline double millisecondsOf(const std::function<void()>& work) {
  const auto started = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
}

inline void printTime(std::string_view name, double milliseconds) {
  std::cout << fmt::format("{:<60}{:8.1f} ms\n", name, milliseconds) << std::flush;
}

/// Prints the median of five runs.
inline void report(std::string_view name, const std::function<void()>& work) {
  std::array<double, 5> times{};
  for (auto& milliseconds : times) milliseconds = millisecondsOf(work);
  std::ranges::sort(times);
  printTime(name, times[times.size() / 2]);
}

}  // namespace radask::test
