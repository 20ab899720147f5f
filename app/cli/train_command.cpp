#include <nlohmann/json.hpp>

#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/jobs/job_store.h"
#include "app/jobs/training_job.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

std::string accuracyText(std::optional<double> accuracy) {
  return accuracy ? fmt::format(", validation accuracy {:.1f}%", 100 * *accuracy) : "";
}

void describeData(const Console& console, const TrainingData& data) {
  for (const auto& [name, training, validation, leftOut] : data.sources) {
    console.note(fmt::format(
        "{}: {} training and {} validation questions{}", name, training, validation,
        leftOut > 0 ? fmt::format("; {} pictures left out for being in a test split", leftOut) : ""));
  }
}

void reportStep(const Console& console, std::int64_t job, const TrainingProgress& progress) {
  constexpr int stepsBetweenLines = 50;
  const auto text = fmt::format("Epoch {}, step {} of {}: loss {:.3f}", progress.epoch, progress.step,
                                progress.steps, progress.loss);
  if (progress.endsEpoch || (console.json && progress.step % stepsBetweenLines == 1)) {
    Record record{{"job", job}, {"step", progress.step}, {"loss", progress.loss}, {"epoch", progress.epoch}};
    if (progress.validationAccuracy) record["validation_accuracy"] = *progress.validationAccuracy;
    console.result(record, text + accuracyText(progress.validationAccuracy));
  }
  console.progress(text, static_cast<double>(progress.step) / progress.steps);
}

void runJob(Workspace& workspace, std::int64_t job, Context& context) {
  auto& console = context.console;
  console.attempt({{"job", job}}, [&] {
    const auto [name, result] =
        runTrainingJob(workspace, job, context.settings.runtime.threads,
                       {downloadWatcher(console), std::bind_front(&Console::progress, &console),
                        std::bind_front(describeData, std::cref(console)),
                        std::bind_front(reportStep, std::cref(console), job)});
    Record record{{"job", job}, {"step", result.steps}, {"loss", result.loss}, {"model", name}};
    if (result.validationAccuracy) record["validation_accuracy"] = *result.validationAccuracy;
    console.result(
        record, fmt::format("Saved {0} from epoch {1}{2}. To make it active: radask model use \"{0}\"", name,
                            result.bestEpoch, accuracyText(result.validationAccuracy)));
  });
}

}  // namespace

void addTrainCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<TrainingRequest>();
  auto& command = *app.add_subcommand("train", "Train a new model, or fine-tune one into a new one");
  command.footer("Example:\n  radask train corrections.csv --from starter --name mine");
  addTexts(command, "DATASET", request->datasets, "A public data set's folder, or a table")->required();
  addText(command, "--name", request->name, "The new model's name")->required();
  auto* from = addText(command, "--from", request->from, "The model to start from")->type_name("MODEL");
  addText(command, "--preset", request->preset, "starter, fine-tune or a JSON file");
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
  command.callback([request, &context] {
    request->runtime = context.settings.runtime;
    Workspace workspace(context.settings.workspace);
    const auto job = addTrainingJob(workspace, *request);
    context.console.note(fmt::format("This is job {0}. If it is interrupted: radask jobs resume {0}", job));
    runJob(workspace, job, context);
  });
}

void addJobsCommand(CLI::App& app, Context& context) {
  auto job = std::make_shared<std::optional<std::int64_t>>();
  auto& command = *app.add_subcommand("jobs", "List training runs, or resume one")->require_subcommand(0, 1);
  command.add_subcommand("resume", "Go on from a job's last checkpoint")->add_option("ID", *job)->required();
  command.callback([job, &context] {
    Workspace workspace(context.settings.workspace);
    const JobStore jobs(workspace);
    if (*job) return runJob(workspace, jobs.find(**job).id, context);
    std::vector<Record> records;
    for (const auto& [id, kind, state, request, step, reason] : jobs.list()) {
      records.push_back({{"job", id}, {"kind", kind}, {"state", state}, {"step", step}});
      if (!reason.isEmpty()) records.back()["reason"] = reason;
    }
    if (records.empty()) context.console.note("There are no jobs yet.");
    context.console.table(records, {"job", "kind", "state", "step", "reason"});
  });
}

}  // namespace radask::cli
