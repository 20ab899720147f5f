#include <nlohmann/json.hpp>

#include "app/cli/job_running.h"
#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/jobs/training_plan.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void addSetOption(CLI::App& command, QMap<QString, QString>& settings) {
  const auto keep = [&settings](const std::string& assignment) {
    const auto text = QString::fromStdString(assignment);
    if (!text.contains('=')) throw CLI::ValidationError("--set", "takes OPTION=VALUE, such as batchSize=8");
    settings[text.section('=', 0, 0)] = text.section('=', 1);
  };
  command.add_option_function<std::string>("--set", keep, "Replace any of the preset's training options")
      ->type_name("OPTION=VALUE")
      ->trigger_on_parse();
}

void printPlan(Workspace& workspace, const TrainingRequest& request, const Console& console) {
  const auto plan = planTraining(workspace, checkedRequest(workspace, request), request.runtime,
                                 downloadWatcher(console), [](auto&) {});
  console.result(plan.record(), plan.text().toStdString());
}

}  // namespace

void addTrainCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<TrainingRequest>();
  auto& command = *app.add_subcommand("train", "Train a new model, or fine-tune one into a new one");
  command.footer("Example:\n  radask train corrections.csv --from starter --name mine");
  addTexts(command, "DATASET", request->datasets, "A public data set's folder, a table or a frozen set")
      ->required();
  addText(command, "--name", request->name, "The new model's name")->required();
  auto* from = addText(command, "--from", request->from, "The model to start from")->type_name("MODEL");
  addText(command, "--preset", request->preset,
          "quick, standard, full, fine-tune, starter, search or a JSON file");
  addText(command, "--image-encoder", request->imageEncoderFolder,
          "A CLIP or DINOv2 folder from Hugging Face")
      ->excludes(from);
  addText(command, "--text-encoder", request->textEncoderFolder, "A RoBERTa or BERT folder from Hugging Face")
      ->excludes(from);
  const auto keepTask = [&settings = request->settings](const std::string& task) {
    settings["task"] = task.c_str();
  };
  command.add_option_function<std::string>("--task", keepTask, "What to learn")
      ->check(CLI::IsMember({"vqa", "retrieval"}));
  command.add_option("--epochs", request->epochs, "Passes over the data")->check(CLI::PositiveNumber);
  command.add_option("--minutes", request->minutes, "Shorten the epochs' schedule to this time")
      ->check(CLI::PositiveNumber);
  command.add_option("--seed", request->seed, "Decides every random choice");
  addSetOption(command, request->settings);
  command.add_flag("--compare", request->thenCompare, "Then queue a comparison with the model of --from")
      ->needs(from);
  const auto* dryRun = command.add_flag("--dry-run", "Only show counts, new answers, leaks, time and memory");
  auto detach = std::make_shared<bool>(false);
  addDetachFlag(command, *detach);
  command.callback([request, detach, dryRun, &context] {
    request->runtime = context.settings.runtime;
    // Search is learned on top of a model, unless a preset describes a new one.
    if (request->settings.value("task") == "retrieval" && request->from.isEmpty() &&
        request->preset.isEmpty())
      request->from = context.settings.model.isEmpty() ? starterName : context.settings.model;
    onFirstRank(context, [&] {
      Workspace workspace(context.settings.workspace);
      if (*dryRun) return printPlan(workspace, *request, context.console);
      startJob(workspace, trainingOrder(workspace, *request), *detach, context);
    });
  });
}

}  // namespace radask::cli
