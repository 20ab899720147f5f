#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/models/checksum.h"
#include "app/models/model_store.h"
#include "app/workspace/workspace.h"
#include "inference/weights/m3ae_import.h"

namespace radask::cli {
namespace {

void addImport(CLI::App& models, Context& context) {
  auto checkpoint = std::make_shared<M3aeCheckpoint>();
  auto name = std::make_shared<QString>();
  auto& command = *models.add_subcommand("import", "Convert a checkpoint in the format of M3AE's authors");
  command.add_option("CKPT", checkpoint->file, "Nothing in it is executed")->required();
  command.add_option("--tokenizer", checkpoint->tokenizerFolder, "Holds RoBERTa's vocab.json and merges.txt")
      ->type_name("DIR")
      ->required();
  command.add_option("--answers", checkpoint->answersFile, "One a line, in the order of the logits")
      ->type_name("FILE");
  addText(command, "--name", *name, "The new model's name")->required();
  command.callback([checkpoint, name, &context] {
    Workspace workspace(context.settings.workspace);
    ModelStore(workspace).add(*name, [&](const Path& folder) -> nlohmann::json {
      importM3ae(*checkpoint, folder);
      return {{"importedFrom", checkpoint->file.filename().string()},
              {"importedSha256", sha256OfFile(checkpoint->file)}};
    });
    context.console.result({{"name", *name}},
                           fmt::format("Imported {0}. To make it active: radask model use \"{0}\"", *name));
  });
}

Record toRecord(const ModelEntry& model) {
  return {{"name", model.name},
          {"active", model.active},
          {"parent", model.parent.isEmpty() ? Record() : Record(model.parent)},
          {"architecture", model.architecture},
          {"path", model.path.string()}};
}

void addList(CLI::App& models, Context& context) {
  models.add_subcommand("list", "List the models")->callback([&context] {
    Workspace workspace(context.settings.workspace);
    std::vector<Record> records;
    for (const auto& model : ModelStore(workspace).list()) records.push_back(toRecord(model));
    context.console.table(records, {"name", "active", "parent", "architecture"});
  });
}

void addUse(CLI::App& models, Context& context) {
  auto name = std::make_shared<QString>();
  auto& command = *models.add_subcommand("use", "Make a model the active one");
  addText(command, "NAME", *name, "As in model list")->required();
  command.callback([name, &context] {
    Workspace workspace(context.settings.workspace);
    ModelStore store(workspace);
    store.activate(*name);
    for (const auto& model : store.list()) {
      if (model.active) context.console.result(toRecord(model), fmt::format("{} is now active.", *name));
    }
  });
}

}  // namespace

void addModelCommand(CLI::App& app, Context& context) {
  auto& models = *app.add_subcommand("model", "Import, list and choose models")->require_subcommand(1);
  addImport(models, context);
  addList(models, context);
  addUse(models, context);
}

}  // namespace radask::cli
