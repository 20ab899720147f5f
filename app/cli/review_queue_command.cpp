#include <nlohmann/json.hpp>

#include "app/cli/review_command.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/review/queues/queue_making.h"
#include "app/review/reviewed_case.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct QueueOptions {
  QueuePlan plan;
  QuestionsOnStudies onStudies;
  QString dataset;
  QString split = "test";
  QString order = "least-confident";
};

Record toRecord(const Queue& queue) {
  return {{"queue", queue.id},
          {"name", queue.name},
          {"order", pickingNames(queue.order)},
          {"blinded", queue.isBlinded},
          {"cases", queue.size}};
}

void runQueue(QueueOptions options, Context& context) {
  QueuePlan& plan = options.plan;
  const auto split = parseSplit(options.split);
  if (!split) throw CLI::ValidationError("--split", "must be train, validation or test");
  if (!options.dataset.isEmpty()) plan.source = DatasetSplit{options.dataset, *split};
  options.onStudies.questions.removeAll(QString());
  if (!options.onStudies.questions.isEmpty()) plan.source = options.onStudies;
  plan.order = plan.otherModel.isEmpty() ? pickingNames.parse(options.order.replace('-', ' ')).value()
                                         : Picking::Disagreement;
  plan.model = context.settings.model;
  plan.runtime = context.settings.runtime;

  auto& console = context.console;
  Workspace workspace(context.settings.workspace);
  const auto [queue, failures] = makeQueue(
      workspace, plan, [&](const QString& task, double done) { console.progress(task.toStdString(), done); });
  for (const auto& [image, cause] : failures) console.fail({{"image", image}}, cause.toStdString());
  console.result(toRecord(queue), fmt::format("Queued {} cases as \"{}\" for the window's Review page. {}",
                                              queue.size, queue.name, describeOrder(queue.order)));
}

void addQueue(CLI::App& review, Context& context) {
  auto options = std::make_shared<QueueOptions>();
  auto& command =
      *review.add_subcommand("queue", "Make a queue to review, by default of the questions asked so far");
  addText(command, "NAME", options->plan.name, "By default, after its source");
  auto* dataset =
      addText(command, "--dataset", options->dataset, "Take a data set's questions")->type_name("DATASET");
  addText(command, "--split", options->split, "train, validation or test (the default)")->needs(dataset);
  auto* questions = addTexts(command, "--questions", options->onStudies.questions,
                             "Ask these of each imported series' middle slice")
                        ->excludes(dataset);
  addText(command, "--studies", options->onStudies.studies.text, "Only studies that these words find")
      ->needs(questions);
  auto* order = addText(command, "--order", options->order, "Only random gives an unbiased accuracy")
                    ->check(CLI::IsMember({"least-confident", "random", "listed"}));
  addText(command, "--against", options->plan.otherModel, "Order by disagreement with this model")
      ->type_name("MODEL")
      ->excludes(order);
  command.add_option("--cases", options->plan.mostCases, "At most so many")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", options->plan.seed, "For the random order");
  command.add_flag("--blinded", options->plan.isBlinded, "Readers answer before they see the model's answer");
  command.callback([options, &context] { runQueue(*options, context); });
}

void addQueues(CLI::App& review, Context& context) {
  auto reviewer = std::make_shared<QString>(usualReviewer());
  auto& command = *review.add_subcommand("queues", "List the queues");
  addText(command, "--reviewer", *reviewer, "Whose progress to count; by default the account's name");
  command.callback([reviewer, &context] {
    Workspace workspace(context.settings.workspace);
    const QueueStore store(workspace);
    std::vector<Record> records;
    for (const auto& queue : store.list()) {
      records.emplace_back(toRecord(queue))["done"] =
          std::ranges::count_if(store.cases(queue, *reviewer), &QueuedCase::isDone);
    }
    if (records.empty()) context.console.note("There are no queues yet. To make one: radask review queue");
    context.console.table(records, {"queue", "name", "order", "blinded", "cases", "done"});
  });
}

}  // namespace

void addReviewQueueCommands(CLI::App& review, Context& context) {
  addQueue(review, context);
  addQueues(review, context);
}

}  // namespace radask::cli
