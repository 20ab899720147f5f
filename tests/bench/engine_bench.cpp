// What `radask bench` times, for machines that have only the engine preset: engine_bench [WORD...]
// A word is a size, a case, a device or a precision. Without a size or a case, all of them are timed.

#include <set>

#include <fmt/format.h>

#include "training/benchmark.h"

int main(int argc, char** argv) {
  using namespace radask;
  const std::set<std::string_view> words(argv + 1, argv + argc);
  const auto chosenFrom = [&](const auto& all) {
    auto chosen = all;
    std::erase_if(chosen, [&](const auto& named) { return !words.contains(named.first); });
    return chosen.empty() ? all : chosen;
  };
  Runtime wish;
  for (const auto device : devices) {
    if (words.contains(nameOf(device))) wish.device = device;
  }
  for (const auto precision : precisions) {
    if (words.contains(nameOf(precision))) wish.precision = precision;
  }
  const auto runtime = settle(wish);
  fmt::println("{} {} {} threads: the peak is {:.0f} billion operations a second", nameOf(runtime.device),
               nameOf(runtime.precision), runtime.threads, peakRate(runtime) / 1e9);
  for (const auto& [sizeName, size] :
       chosenFrom(std::map<std::string, ModelConfig>{{"compact", compactSize()}, {"base", baseSize()}})) {
    for (const auto& [caseName, which] : chosenFrom(benchmarkCases)) {
      fmt::println("{:<8}{:<11}{:9.2f} ms", sizeName, caseName,
                   timeCase(size, which, runtime, /*seconds=*/4));
    }
  }
}
