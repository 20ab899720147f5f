#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/text_option.h"
#include "app/cli/upkeep_progress.h"
#include "app/format.h"
#include "app/upkeep/forgetting/forgetting.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct ForgetRequest {
  PatientChoice choice;
  bool isDryRun = false;
  bool deletesModels = false;
};

Record recordOf(const Forgetting& forgetting) {
  return {{"patients", forgetting.patients.size()},
          {"images", forgetting.images},
          {"copies", forgetting.ownCopies},
          {"answers", forgetting.answers},
          {"cases", forgetting.cases},
          {"verdicts", forgetting.verdicts},
          {"pictures", forgetting.pictures},
          {"indexed", forgetting.searchItems},
          {"jobs", forgetting.jobs},
          {"untraced_answers", forgetting.untracedAnswers},
          {"frozen_sets", forgetting.frozenSets},
          {"models", forgetting.models.learned},
          {"models_close", forgetting.models.close},
          {"models_unknown", forgetting.models.unknown}};
}

void run(const ForgetRequest& request, const Context& context) {
  const auto& [choice, isDryRun, deletesModels] = request;
  Workspace workspace(context.settings.workspace);
  const auto progress = interruptibleProgressOn(context.console);
  const auto found = isDryRun ? planForgetting(workspace, choice, progress)
                              : forget(workspace, choice,
                                       deletesModels ? LearnedModels::Delete : LearnedModels::Keep, progress);
  if (found.isEmpty()) throw Error("The workspace holds nothing of that patient. See radask series for IDs.");

  auto record = recordOf(found);
  QStringList lines;
  if (isDryRun) {
    record["names"] = found.patients;
    lines << found.patients << "Would remove " + found.removals() << found.modelsText();
  } else {
    lines << "Removed " + found.removals() << found.modelsText();
    if (!found.models.learned.isEmpty())
      lines << (deletesModels ? "Those that learned from them are deleted."
                              : "To delete one: radask model delete NAME");
    lines << "Files outside the workspace, backups and exports are as they were.";
  }
  context.console.result(record, lines.join('\n').toStdString());
}

}  // namespace

void addForgetCommand(CLI::App& app, Context& context) {
  const auto request = std::make_shared<ForgetRequest>();
  auto& choice = request->choice;
  auto* command = app.add_subcommand("forget", "Remove a patient from the workspace for good");
  addText(*command, "PATIENT_ID", choice.patientId, "As in radask series, or a table's patient column");
  addTexts(*command, "--path", choice.paths, "Their files or folder, instead of an ID")
      ->type_name("PATH ...");
  command->add_flag("--dry-run", request->isDryRun,
                    "Only tell what would go, and which models learned from them");
  command->add_flag("--all", choice.mayBeSeveral, "Even if that fits several patients");
  command->add_flag("--delete-models", request->deletesModels,
                    "Also delete the models that learned from them");
  command->callback([request, &choice, &context] {
    choice.patientId = choice.patientId.trimmed();
    if ((choice.patientId.isEmpty() && choice.paths.isEmpty()) || choice.paths.contains(""))
      throw CLI::RequiredError("PATIENT_ID or --path");
    run(*request, context);
  });
}

}  // namespace radask::cli
