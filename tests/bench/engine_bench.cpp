// What `radask bench` times, at both sizes, for machines that have only the engine preset.

#include <fmt/format.h>

#include "training/benchmark.h"

int main() {
  using namespace radask;
  const auto runtime = settle({});
  fmt::print("{}, {}, {} threads\n", nameOf(runtime.device), nameOf(runtime.precision), runtime.threads);
  for (const auto& [sizeName, size] : {std::pair("compact", compactSize()), std::pair("base", baseSize())}) {
    for (const auto& [caseName, which] : benchmarkCases) {
      fmt::print("{:<8}{:<11}{:9.2f} ms\n", sizeName, caseName,
                 timeCase(size, which, runtime, /*seconds=*/4));
    }
  }
}
