#include "app/cli/export_command.h"

#include <nlohmann/json.hpp>

#include "app/asking/answer_log.h"
#include "app/cli/overwrite_option.h"
#include "app/cli/review_command.h"
#include "app/cli/text_option.h"
#include "app/cli/upkeep_progress.h"
#include "app/export/bundle/bundle.h"
#include "app/export/dicom/secondary_capture.h"
#include "app/export/figure/case_figures.h"
#include "app/review/case_making.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

void runBundle(const QString& folder, BundleOptions options, Context& context) {
  options.settings = context.settings;
  context.prepareToDraw();
  Workspace workspace(context.settings.workspace);
  const auto summary = writeBundle(workspace, folder, options, interruptibleProgressOn(context.console));
  context.console.result({{"path", folder},
                          {"questions", summary.questions},
                          {"verdicts", summary.verdicts},
                          {"pictures", summary.pictures},
                          {"held_back", summary.heldBack},
                          {"redacted", summary.redacted},
                          {"overlays", summary.overlays},
                          {"without_model", summary.withoutModel},
                          {"dicom_files", summary.dicomFiles},
                          {"dicom_left_out", summary.uncopied}},
                         fmt::format("Wrote {}.\n{}", folder, summary.text()));
  if (summary.heldBack > 0)
    context.console.note("To look at the pictures that were held back: radask export held");
}

/// A subcommand that writes one recorded answer to one file.
CLI::App& addForAnswer(CLI::App& parent, Context& context, const char* name, const char* help,
                       const char* fileHelp,
                       const std::function<void(Workspace&, const Figure&, const QString& path)>& write) {
  auto id = std::make_shared<std::int64_t>();
  auto path = std::make_shared<QString>();
  auto& command = *parent.add_subcommand(name, help);
  command.add_option("ID", *id, "The answer, as in radask history")->required();
  addText(command, "OUT", *path, fileHelp)->required();
  const auto* contours = command.add_flag("--contours", "Draw the map as contours");
  return *command.callback([=, requireRoom = addOverwriteFlag(command), &context] {
    requireRoom(*path);
    context.prepareToDraw();
    Workspace workspace(context.settings.workspace);
    const auto answer = AnswerLog(workspace).find(*id);
    if (QFileInfo::exists(*path) && QFileInfo(*path) == QFileInfo(answer.picture.path))
      throw Error("{} is the image itself.", *path);
    auto figure = CaseFigures(workspace, context.settings).figureOf(withAnswer(caseAbout(answer), answer));
    if (contours->count() > 0) figure.view.style = MapStyle::Contours;
    write(workspace, figure, *path);
    if (!figure.map && answer.withheld.isEmpty())
      context.console.note("It has no map, which needs the model that answered. Name that with --model.");
    context.console.result({{"path", *path}, {"id", *id}, {"map", figure.map.has_value()}},
                           fmt::format("Wrote {}.", *path));
  });
}

}  // namespace

void addExportCommand(CLI::App& app, Context& context) {
  auto folder = std::make_shared<QString>();
  auto options = std::make_shared<BundleOptions>();
  auto& command =
      *app.add_subcommand("export", "Write a de-identified research bundle, a figure or a DICOM result")
           ->require_subcommand(0, 1);
  addText(command, "FOLDER", *folder, "For the bundle: a new or empty folder");
  command.add_flag("!--no-overlays", options->withOverlays,
                   "Leave out the heat maps, which take the longest");
  command.add_flag("!--no-dicom", options->withDicom,
                   "Leave out the de-identified copies of the DICOM files");
  command.add_flag("--captures", options->withCaptures, "Add each answer as a DICOM Secondary Capture");
  addFilterOptions(command, options->filter);
  command.callback([=, &command, &context] {
    if (!command.get_subcommands().empty()) return;
    if (folder->isEmpty()) throw CLI::RequiredError("FOLDER");
    runBundle(*folder, *options, context);
  });

  addForAnswer(command, context, "figure", "Save an answer with its map and legend, at 300 dpi",
               "Ending in .png, .tif or .jpg",
               [](Workspace& workspace, const Figure& figure, const QString& path) {
                 saveFigure(draw(deidentified(workspace, figure), Medium::Print), path);
               });
  auto keepsIdentity = std::make_shared<bool>(false);
  addForAnswer(command, context, "dicom", "Save an answer with its map as a Secondary Capture",
               "Such as result.dcm",
               [keepsIdentity](Workspace& workspace, const Figure& figure, const QString& path) {
                 exportCapture(workspace, figure, *keepsIdentity ? Identity::Kept : Identity::Removed, path);
               })
      .add_flag("--keep-identity", *keepsIdentity, "Keep the patient and study, so that it files with them");
  addScreeningCommands(command, options->filter, context);
}

}  // namespace radask::cli
