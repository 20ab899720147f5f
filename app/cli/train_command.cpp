#include "app/cli/job_running.h"
#include "app/cli/text_option.h"
#include "app/jobs/training_job.h"
#include "app/workspace/workspace.h"

namespace radask::cli {

void addTrainCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<TrainingRequest>();
  auto& command = *app.add_subcommand("train", "Train a new model, or fine-tune one into a new one");
  command.footer("Example:\n  radask train corrections.csv --from starter --name mine");
  addTexts(command, "DATASET", request->datasets, "A public data set's folder, or a table")->required();
  addText(command, "--name", request->name, "The new model's name")->required();
  auto* from = addText(command, "--from", request->from, "The model to start from")->type_name("MODEL");
  addText(command, "--preset", request->preset, "quick, standard, full, fine-tune, starter or a JSON file");
  addText(command, "--image-encoder", request->imageEncoderFolder,
          "A CLIP or DINOv2 folder from Hugging Face")
      ->excludes(from);
  addText(command, "--text-encoder", request->textEncoderFolder, "A RoBERTa or BERT folder from Hugging Face")
      ->excludes(from);
  command.add_option("--task", "What to learn")->check(CLI::IsMember({"vqa"}));
  command.add_option("--epochs", request->epochs, "Passes over the data")->check(CLI::PositiveNumber);
  command.add_option("--minutes", request->minutes, "Shorten the epochs' schedule to this time")
      ->check(CLI::PositiveNumber);
  command.add_option("--seed", request->seed, "Decides every random choice");
  auto detach = std::make_shared<bool>(false);
  addDetachFlag(command, *detach);
  command.callback([request, detach, &context] {
    request->runtime = context.settings.runtime;
    onFirstRank(context, [&] {
      Workspace workspace(context.settings.workspace);
      startJob(workspace, trainingOrder(workspace, *request), *detach, context);
    });
  });
}

}  // namespace radask::cli
