#include "app/cli/job_running.h"
#include "app/cli/split_option.h"
#include "app/cli/text_option.h"
#include "app/evaluation/evaluation_job.h"
#include "app/workspace/workspace.h"

namespace radask::cli {

void addEvaluateCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<EvaluationRequest>();
  auto detach = std::make_shared<bool>(false);
  auto& command = *app.add_subcommand("evaluate", "Score a model on a data set");
  addText(command, "DATASET", request->dataset, "A public data set's folder, a table or a frozen set")
      ->required();
  addSplitOption(command, request->split);
  command.add_option("--task", "What to score")->check(CLI::IsMember({"vqa"}));
  command.add_flag("--blank-images", request->blankPictures, "Show the model black pictures instead");
  addDetachFlag(command, *detach);
  command.callback([request, detach, &context] {
    request->model = context.settings.model;
    request->runtime = context.settings.runtime;
    Workspace workspace(context.settings.workspace);
    startJob(workspace, evaluationOrder(workspace, *request), *detach, context);
  });
}

}  // namespace radask::cli
