#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "training/benchmark.h"

namespace radask::cli {
namespace {

struct BenchOptions {
  std::string size = "base";
  std::vector<std::string> cases{"answer", "follow_up", "explain"};
  double seconds = 4;
};

void run(const BenchOptions& options, const Context& context) {
  const auto runtime = settle(context.settings.runtime);
  const auto size = options.size == "base" ? baseSize() : compactSize();
  for (const auto& name : options.cases) {
    const double ms =
        std::round(100 * timeCase(size, benchmarkCases.at(name), runtime, options.seconds)) / 100;
    context.console.result({{"size", options.size},
                            {"case", name},
                            {"precision", nameOf(runtime.precision)},
                            {"ms", ms},
                            {"device", nameOf(runtime.device)},
                            {"threads", runtime.threads}},
                           fmt::format("{:<11}{:9.1f} ms  ({}, {}, {}, {} threads)", name, ms, options.size,
                                       nameOf(runtime.device), nameOf(runtime.precision), runtime.threads));
  }
}

}  // namespace

void addBenchCommand(CLI::App& app, Context& context) {
  auto options = std::make_shared<BenchOptions>();
  auto& command = *app.add_subcommand("bench", "Time this machine on a model with random weights");
  command.option_defaults()->always_capture_default();
  command.add_option("--size", options->size, "base is the paper's")
      ->check(CLI::IsMember({"base", "compact"}));
  command.add_option("--cases", options->cases, "With commas between")
      ->delimiter(',')
      ->check(CLI::IsMember(benchmarkCases));
  command.add_option("--seconds", options->seconds, "To spend on each case")->check(CLI::Range(0.0, 3600.0));
  command.callback([options, &context] { run(*options, context); });
}

}  // namespace radask::cli
