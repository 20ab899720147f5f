#include <nlohmann/json.hpp>

#include "app/cli/job_running.h"
#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/jobs/preset.h"
#include "app/jobs/training_plan.h"
#include "app/worded.h"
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

/// Data sets may follow the seeds, as in --seed 1 slake; they are added to `datasets`.
std::vector<int> seedsAmong(const QStringList& texts, QStringList& datasets) {
  std::vector<int> seeds;
  for (const auto& text : texts) {
    bool isNumber = false;
    const int seed = text.toInt(&isNumber);
    if (!isNumber && seeds.empty()) throw CLI::ValidationError("--seed", "takes whole numbers");
    if (!isNumber) datasets << text;
    if (isNumber && !std::ranges::contains(seeds, seed)) seeds.push_back(seed);
  }
  return seeds;
}

std::vector<JobOrder> ordersFor(Workspace& workspace, const TrainingRequest& request,
                                const std::vector<int>& seeds) {
  if (seeds.size() < 2) return {trainingOrder(workspace, request)};
  std::vector<JobOrder> orders;
  for (const int seed : seeds) {
    auto seeded = request;
    seeded.seed = seed;
    seeded.name = worded("{}-seed{}", request.name, seed);
    orders.push_back(trainingOrder(workspace, seeded));
  }
  return orders;
}

}  // namespace

void addTrainCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<TrainingRequest>();
  auto& command = *app.add_subcommand("train", "Train a new model, or fine-tune one into a new one");
  addTexts(command, "DATASET", request->datasets, "A public data set's folder, a table or a frozen set");
  addText(command, "--name", request->name, "The new model's name")->required();
  auto* from = addText(command, "--from", request->from, "The model to start from")->type_name("MODEL");
  addText(command, "--preset", request->preset,
          "A JSON file, or one of: " + presetNames().join(", ").toStdString());
  addText(command, "--image-encoder", request->imageEncoder,
          "CLIP, DINOv2 or a ResNet: a folder, or a name on Hugging Face")
      ->excludes(from);
  addText(command, "--text-encoder", request->textEncoder,
          "RoBERTa or BERT: a folder, or a name on Hugging Face")
      ->excludes(from);
  const auto keepTask = [&settings = request->settings](const std::string& task) {
    settings["task"] = task.c_str();
  };
  command.add_option_function<std::string>("--task", keepTask, "What to learn")
      ->check(CLI::IsMember({"vqa", "pretrain", "classify", "retrieval"}));
  command.add_option("--epochs", request->epochs, "Passes over the data")->check(CLI::PositiveNumber);
  command.add_option("--minutes", request->minutes, "Shorten the epochs' schedule to this time")
      ->check(CLI::PositiveNumber);
  auto seedTexts = std::make_shared<QStringList>();
  addTexts(command, "--seed", *seedTexts, "Decides every random choice. Several make NAME-seed1 and so on")
      ->type_name("S ...");
  addSetOption(command, request->settings);
  command.add_flag("--compare", request->thenCompare, "Then queue a comparison with the model of --from")
      ->needs(from);
  const auto* dryRun = command.add_flag("--dry-run", "Only show counts, new answers, leaks, time and memory");
  auto detach = std::make_shared<bool>(false);
  addDetachFlag(command, *detach);
  command.callback([request, seedTexts, detach, dryRun, &context] {
    const auto seeds = seedsAmong(*seedTexts, request->datasets);
    if (request->datasets.isEmpty()) throw CLI::RequiredError("DATASET");
    if (!seeds.empty()) request->seed = seeds.front();
    request->runtime = context.settings.runtime;
    // Search is learned on top of a model, unless a preset describes a new one.
    if (request->settings.value("task") == "retrieval" && request->from.isEmpty() &&
        request->preset.isEmpty())
      request->from = context.settings.model.isEmpty() ? starterName : context.settings.model;
    onFirstRank(context, [&] {
      Workspace workspace(context.settings.workspace);
      if (*dryRun) return printPlan(workspace, *request, context.console);
      startJobs(workspace, ordersFor(workspace, *request, seeds), *detach, context);
    });
  });
}

}  // namespace radask::cli
