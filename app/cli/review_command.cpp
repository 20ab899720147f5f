#include "app/cli/review_command.h"

#include <nlohmann/json.hpp>

#include "app/cli/text_option.h"
#include "app/datasets/frozen_sets.h"
#include "app/format.h"
#include "app/review/freezing/freezing.h"
#include "app/review/verdict.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

Record setRecord(const QString& name, const std::map<Split, int>& counts) {
  Record record{{"name", name}};
  for (const auto& [split, count] : counts) record[nameOf(split).toStdString()] = count;
  return record;
}

void addFreeze(CLI::App& review, Context& context) {
  auto name = std::make_shared<QString>();
  auto filter = std::make_shared<Filter>();
  auto& command = *review.add_subcommand("freeze", "Make a data set of the verdicts");
  addText(command, "NAME", *name, "What train and evaluate will call it")->required();
  addFilterOptions(command, *filter);
  command.callback([name, filter, &context] {
    Workspace workspace(context.settings.workspace);
    const auto report = freeze(workspace, *name, *filter,
                               [&](double done) { context.console.progress("Comparing pictures", done); });
    for (const auto& sentence : report.omissions()) context.console.note(sentence.toStdString());
    auto record = setRecord(*name, report.counts);
    record["left_out"] = {{"without_answer", report.withoutAnswer},
                          {"disputed", report.disputed},
                          {"unanswerable", report.unanswerable},
                          {"between_splits", report.betweenSplits}};
    context.console.result(record,
                           fmt::format("Froze {}: {} training, {} validation and {} test questions.", *name,
                                       report.counts.at(Split::Training), report.counts.at(Split::Validation),
                                       report.counts.at(Split::Test)));
  });
}

void addSets(CLI::App& review, Context& context) {
  auto name = std::make_shared<QString>();
  auto& command = *review.add_subcommand("sets", "List the frozen sets, or the questions of one");
  addText(command, "NAME", *name, "The set whose questions to list");
  command.callback([name, &context] {
    Workspace workspace(context.settings.workspace);
    std::vector<Record> records;
    if (name->isEmpty()) {
      for (const auto& set : FrozenSets(workspace).list()) {
        records.emplace_back(setRecord(set.name, set.counts))
            .update({{"frozen_at", set.frozenAt.toString(Qt::ISODate)}, {"selection", set.selection}});
      }
      if (records.empty())
        context.console.note("No set is frozen yet. To make one: radask review freeze NAME");
      return context.console.table(records,
                                   {"name", "train", "validation", "test", "frozen_at", "selection"});
    }
    for (const auto& [split, questions] : readDataset(workspace, *name).splits) {
      for (const auto& question : questions) {
        records.push_back({{"split", nameOf(split)},
                           {"picking", pickingNames(question.picking)},
                           {"patient", question.patient},
                           {"question", question.text},
                           {"answer", question.answers.front()},
                           {"image", question.picture.path}});
      }
    }
    context.console.table(records, {"split", "picking", "patient", "question", "answer"});
  });
}

}  // namespace

void addFilterOptions(CLI::App& command, Filter& filter) {
  const auto add = [&](const char* name, Facet facet, const char* help, const QStringList& choices = {}) {
    const auto keep = [&filter, facet](const std::string& label) {
      filter[facet] << QString::fromStdString(label);
    };
    auto* option = command.add_option(name)->description(help)->type_name("TEXT")->take_all()->group(
        "Filters (repeat one to allow several values)");
    std::vector<std::string> names;
    for (const auto& choice : choices) names.push_back(choice.toStdString());
    if (!names.empty()) option->check(CLI::IsMember(names, CLI::ignore_case));
    return option->each(keep);
  };
  add("--answered-by", Facet::Model, "The model");
  add("--reviewer", Facet::Reviewer, "Their own verdicts, whatever others say");
  add("--picking", Facet::Picking, "How the case came to be reviewed", pickingNames.all());
  add("--type", Facet::QuestionType, "Such as modality, plane, organ, abnormality or yes/no");
  add("--modality", Facet::Modality, "Such as CT, MR or X-ray");
  add("--organ", Facet::Organ, "Such as chest or liver");
  add("--verdict", Facet::Verdict, "", outcomeNames.all().first(4));
  add("--cause", Facet::Cause, "Such as \"wrong side\"");
}

void addReviewCommand(CLI::App& app, Context& context) {
  auto& review = *app.add_subcommand("review", "Verdicts, queues, failure analysis and frozen sets")
                      ->require_subcommand(1);
  addReviewTableCommands(review, context);
  addReviewQueueCommands(review, context);
  addReviewReportCommands(review, context);
  addFreeze(review, context);
  addSets(review, context);
}

}  // namespace radask::cli
