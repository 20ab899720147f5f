#include "app/cli/job_running.h"
#include "app/cli/split_option.h"
#include "app/cli/text_option.h"
#include "app/evaluation/pretraining_job.h"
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
                         ->check(CLI::IsMember({"vqa", "pretrain", "classify", "retrieval"}))
                         ->default_val("vqa");
  auto protocol = std::make_shared<RetrievalProtocol>();
  command.add_option("--pairs", protocol->pairs, "Retrieval: the most pairs in the pool")
      ->check(CLI::Range(1, 10'000));
  command.add_flag("--all-pairs", protocol->allPairs,
                   "Retrieval: also rank every pair with the matching head");
  command.add_flag("--blank-images", request->blankPictures, "Show the model black pictures instead");
  addTexts(command, "--without", request->without, "Categories of question to leave out");
  auto models = std::make_shared<QStringList>();
  addTexts(command, "--models", *models, "Score each, then give the mean and standard deviation");
  addDetachFlag(command, *detach);
  command.callback([request, task, protocol, models, detach, &context] {
    const auto kind = task->as<std::string>();
    request->runtime = context.settings.runtime;
    request->asClasses = kind == "classify";
    if ((kind == "retrieval" || kind == "pretrain") &&
        (request->blankPictures || !request->without.isEmpty()))
      throw CLI::ValidationError("--blank-images and --without", "are for --task vqa");
    Workspace workspace(context.settings.workspace);
    std::vector<JobOrder> orders;
    for (const auto& model : models->isEmpty() ? QStringList(context.settings.model) : *models) {
      request->model = model;
      orders.push_back(kind == "retrieval"  ? retrievalOrder(workspace, *request, *protocol)
                       : kind == "pretrain" ? pretrainingScoreOrder(workspace, *request)
                                            : evaluationOrder(workspace, *request));
    }
    startJobs(workspace, orders, *detach, context);
  });
}

}  // namespace radask::cli
