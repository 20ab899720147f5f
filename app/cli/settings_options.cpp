#include "app/cli/settings_options.h"

#include <map>

#include <CLI/CLI.hpp>

#include "app/cli/text_option.h"

namespace radask::cli {
namespace {

template <typename Enum>
void addChoice(CLI::App& app, const std::string& name, Enum& target, const auto& all,
               const std::string& help) {
  std::map<std::string, Enum> choices;
  for (const Enum choice : all) choices.emplace(nameOf(choice), choice);
  app.add_option_function<std::string>(
         name, [&target, choices](const std::string& text) { target = choices.at(text); }, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

}  // namespace

void addSettingsOptions(CLI::App& app, Settings& settings) {
  addText(app, "--workspace", settings.workspace, "Folder of records and models; created if missing")
      ->envname("RADASK_WORKSPACE")
      ->type_name("DIR");
  addText(app, "--model", settings.model, "The model to use instead of the active one")
      ->type_name("NAME|FOLDER");
  addChoice(app, "--device", settings.runtime.device, devices, "auto takes the GPU if there is one");
  addChoice(app, "--precision", settings.runtime.precision, precisions,
            "auto takes bf16 where the hardware has it; int8 is faster, and changes some answers");
  app.add_option("--threads", settings.runtime.threads, "CPU threads; by default one for each core")
      ->check(CLI::Range(1, 1024));
}

}  // namespace radask::cli
