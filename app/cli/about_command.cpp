#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <QStringList>

#include "app/about.h"
#include "app/cli/commands.h"

namespace radask::cli {

void addAboutCommand(CLI::App& app, Context& context) {
  app.add_subcommand("about", "Print versions, device and precision, for a bug report")->callback([&context] {
    Record record;
    QStringList lines;
    for (const auto& [name, value] : aboutThisProgram(context.settings.runtime)) {
      record[name.toStdString()] = value;
      lines << name.leftJustified(11) + value;
    }
    context.console.result(record, lines.join('\n').toStdString());
  });
}

}  // namespace radask::cli
