#include "app/cli/job_running.h"
#include "app/cli/split_option.h"
#include "app/cli/text_option.h"
#include "app/evaluation/retrieval_job.h"
#include "app/workspace/workspace.h"

namespace radask::cli {

void addEvaluateCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<EvaluationRequest>();
  auto detach = std::make_shared<bool>(false);
  auto& command = *app.add_subcommand("evaluate", "Score a model on a data set");
  addText(command, "DATASET", request->dataset, "A public data set's folder, a table or a frozen set")
      ->required();
  addSplitOption(command, request->split);
  const auto* task = command.add_option("--task", "What to score")
                         ->check(CLI::IsMember({"vqa", "retrieval"}))
                         ->default_val("vqa");
  auto protocol = std::make_shared<RetrievalProtocol>();
  command.add_option("--pairs", protocol->pairs, "Retrieval: the most pairs in the pool")
      ->check(CLI::Range(1, 10'000));
  command.add_flag("--all-pairs", protocol->allPairs,
                   "Retrieval: also rank every pair with the matching head");
  command.add_flag("--blank-images", request->blankPictures, "Show the model black pictures instead");
  addDetachFlag(command, *detach);
  command.callback([request, task, protocol, detach, &context] {
    request->model = context.settings.model;
    request->runtime = context.settings.runtime;
    Workspace workspace(context.settings.workspace);
    const bool scoresSearch = task->as<std::string>() == "retrieval";
    if (scoresSearch && request->blankPictures)
      throw CLI::ValidationError("--blank-images", "is for --task vqa");
    startJob(
        workspace,
        scoresSearch ? retrievalOrder(workspace, *request, *protocol) : evaluationOrder(workspace, *request),
        *detach, context);
  });
}

}  // namespace radask::cli
