#include <nlohmann/json.hpp>

#include "app/cli/job_running.h"
#include "app/cli/overwrite_option.h"
#include "app/cli/split_option.h"
#include "app/cli/text_option.h"
#include "app/evaluation/comparison_job.h"
#include "app/format.h"
#include "app/models/model_facts.h"
#include "app/models/model_import.h"
#include "app/models/package.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void runInWorkspace(CLI::App& command, Context& context, const std::function<void(Workspace&)>& run) {
  command.callback([run, &context] {
    Workspace workspace(context.settings.workspace);
    run(workspace);
  });
}

/// A subcommand that takes one model.
void addForModel(CLI::App& models, Context& context, const char* verb, const char* help,
                 const std::function<void(Workspace&, const QString& name)>& run) {
  auto name = std::make_shared<QString>();
  auto& command = *models.add_subcommand(verb, help);
  addText(command, "NAME", *name, "As in model list")->required();
  runInWorkspace(command, context, [name, run](Workspace& workspace) { run(workspace, *name); });
}

Record toRecord(const ModelEntry& model) {
  return {{"name", model.name},
          {"active", model.active},
          {"parent", model.parent.isEmpty() ? Record() : Record(model.parent)},
          {"architecture", model.architecture},
          {"path", model.path.string()}};
}

void printActive(const ModelStore& store, const Console& console) {
  for (const auto& model : store.list()) {
    if (model.active) console.result(toRecord(model), fmt::format("{} is now active.", model.name));
  }
}

void addListing(CLI::App& models, Context& context) {
  runInWorkspace(*models.add_subcommand("list", "List the models"), context, [&](Workspace& workspace) {
    std::vector<Record> records;
    for (const auto& model : ModelStore(workspace).list()) records.push_back(toRecord(model));
    context.console.table(records, {"name", "active", "parent", "architecture"});
  });
  addForModel(models, context, "show", "Print a model's lineage, card and scores",
              [&](Workspace& workspace, const QString& name) {
                Record record{{"name", name}};
                auto text = name.toStdString();
                for (auto& [label, fact] : factsOf(workspace, name)) {
                  record[label.toLower().replace(' ', '_').toStdString()] = fact;
                  text += fmt::format("\n  {:<15}{}", label, fact.replace('\n', '\n' + QString(17, ' ')));
                }
                context.console.result(record, text);
              });
}

void addChoosing(CLI::App& models, Context& context) {
  addForModel(models, context, "use", "Make a model the active one",
              [&](Workspace& workspace, const QString& name) {
                ModelStore store(workspace);
                store.activate(name);
                printActive(store, context.console);
              });
  runInWorkspace(*models.add_subcommand("rollback", "Make the model active that was so before"), context,
                 [&](Workspace& workspace) {
                   ModelStore store(workspace);
                   store.rollBack();
                   printActive(store, context.console);
                 });
  addForModel(models, context, "delete", "Delete a model; its children go on working",
              [&](Workspace& workspace, const QString& name) {
                ModelStore(workspace).remove(name);
                context.console.result({{"name", name}}, fmt::format("Deleted {}.", name));
              });
}

void addImport(CLI::App& models, Context& context) {
  auto request = std::make_shared<ModelImport>();
  auto& command = *models.add_subcommand("import", "Add an exported model, or convert a checkpoint of M3AE");
  addText(command, "FILE", request->file, "Nothing in it is executed")->required();
  auto* name =
      addText(command, "--name", request->name, "The new model's name; an exported model brings one");
  auto* tokenizer = addText(command, "--tokenizer", request->tokenizerFolder,
                            "For a checkpoint: holds RoBERTa's vocab.json and merges.txt");
  tokenizer->type_name("DIR")->needs(name);
  addText(command, "--answers", request->answersFile,
          "For a checkpoint: one a line, in the order of the logits")
      ->type_name("FILE")
      ->needs(tokenizer);
  runInWorkspace(command, context, [request, &context](Workspace& workspace) {
    const auto added = importModel(workspace, *request);
    context.console.result({{"name", added}},
                           fmt::format("Imported {0}. To make it active: radask model use \"{0}\"", added));
  });
}

void addExport(CLI::App& models, Context& context) {
  auto name = std::make_shared<QString>();
  auto path = std::make_shared<QString>();
  auto& command = *models.add_subcommand("export", "Write a model into one file for a colleague");
  addText(command, "NAME", *name, "As in model list")->required();
  addText(command, "OUT", *path, fmt::format("The file to write, such as mine.{}", packageSuffix))
      ->required();
  runInWorkspace(
      command, context, [=, requireRoom = addOverwriteFlag(command), &context](Workspace& workspace) {
        requireRoom(*path);
        exportModel(workspace, *name, *path);
        context.console.result({{"name", *name}, {"path", *path}}, fmt::format("Wrote {}.", *path));
      });
}

void addCompare(CLI::App& models, Context& context) {
  auto request = std::make_shared<ComparisonRequest>();
  auto detach = std::make_shared<bool>(false);
  auto& command = *models.add_subcommand("compare", "Tell what model B fixed and broke against model A");
  addText(command, "A", request->models[0], "The old model")->required();
  addText(command, "B", request->models[1], "The new model")->required();
  addText(command, "DATASET", request->dataset, "A public data set's folder, a table or a frozen set")
      ->required();
  addSplitOption(command, request->split);
  command.add_flag("--cases", request->listCases, "First list each fixed and broken case");
  addDetachFlag(command, *detach);
  runInWorkspace(command, context, [request, detach, &context](Workspace& workspace) {
    request->runtime = context.settings.runtime;
    startJobs(workspace, {comparisonOrder(workspace, *request)}, *detach, context);
  });
}

}  // namespace

void addModelCommand(CLI::App& app, Context& context) {
  auto& models =
      *app.add_subcommand("model", "List, compare, choose and pass on models")->require_subcommand(1);
  addListing(models, context);
  addChoosing(models, context);
  addCompare(models, context);
  addImport(models, context);
  addExport(models, context);
}

}  // namespace radask::cli
