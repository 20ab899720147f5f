#include <nlohmann/json.hpp>

#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/datasets/dataset.h"
#include "app/evaluation/evaluation.h"
#include "app/format.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::cli {
namespace {

struct EvaluateOptions {
  QString dataset;
  QString split = "test";
  bool blankImages = false;
};

Record accuracyOf(const Tally& tally) { return tally.accuracy() ? Record(*tally.accuracy()) : Record(); }

std::string line(const QString& label, const Tally& tally) {
  if (tally.questions == 0) return {};
  const auto [low, high] = tally.interval();
  return fmt::format("\n  {:<14}{:5.1f}%  of {:<6} 95% interval {:.1f} to {:.1f}", label,
                     100 * tally.accuracy().value(), tally.questions, 100 * low, 100 * high);
}

void run(const EvaluateOptions& options, Context& context) {
  const auto split = parseSplit(options.split);
  if (!split) throw CLI::ValidationError("--split", "must be train, validation or test");
  Workspace workspace(context.settings.workspace);
  const auto dataset = readDataset(workspace, options.dataset);
  const auto splitName = dataset.isSplit ? nameOf(*split) : "all";
  const auto questions = dataset.questions(dataset.isSplit ? *split : Split::Training);
  if (questions.empty()) throw Error("{} has no questions in the split \"{}\".", options.dataset, splitName);

  auto& console = context.console;
  auto answerer = loadAnswerer(workspace, context);
  const auto result = evaluate(answerer, questions, options.blankImages,
                               [&](double fraction) { console.progress("Answering", fraction); });
  for (const auto& [image, cause] : result.failures) console.fail({{"image", image}}, cause.toStdString());

  Record record{{"dataset", dataset.name},
                {"split", splitName},
                {"model", answerer.model().name},
                {"blank_images", options.blankImages},
                {"questions", result.all.questions},
                {"accuracy", accuracyOf(result.all)},
                {"interval", result.all.interval()},
                {"open", accuracyOf(result.open)},
                {"closed", accuracyOf(result.closed)},
                {"bleu", result.bleu}};
  auto text = fmt::format("{} on {} ({}){}", answerer.model().name, dataset.name, splitName,
                          options.blankImages ? ", images blanked" : "") +
              line("accuracy", result.all) + line("open", result.open) + line("closed", result.closed);
  for (const auto& [category, tally] : result.categories) {
    record["categories"][category.toStdString()] = accuracyOf(tally);
    text += line(category, tally);
  }
  console.result(record, text + fmt::format("\n  {:<14}{:5.1f}%", "BLEU", 100 * result.bleu));
}

}  // namespace

void addEvaluateCommand(CLI::App& app, Context& context) {
  auto options = std::make_shared<EvaluateOptions>();
  auto& command = *app.add_subcommand("evaluate", "Score a model on a data set");
  addText(command, "DATASET", options->dataset, "A public data set's folder, a table or a frozen set")
      ->required();
  addText(command, "--split", options->split, "train, validation or test (the default)");
  command.add_option("--task", "What to score")->check(CLI::IsMember({"vqa"}));
  command.add_flag("--blank-images", options->blankImages, "Show the model black pictures instead");
  command.callback([options, &context] { run(*options, context); });
}

}  // namespace radask::cli
