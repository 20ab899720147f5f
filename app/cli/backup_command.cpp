#include <QLocale>

#include "app/cli/commands.h"
#include "app/cli/text_option.h"
#include "app/cli/upkeep_progress.h"
#include "app/format.h"
#include "app/or_null.h"
#include "app/upkeep/backup/backup.h"
#include "app/upkeep/backup/restore.h"
#include "app/workspace/default_folder.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct BackupRequest {
  QString file;
  bool replaces = false;
};

void writeBackup(const BackupRequest& request, const Context& context) {
  const auto folder = orDefaultWorkspace(context.settings.workspace);
  if (!QFileInfo::exists(folder + "/workspace.sqlite"))
    throw Error("There is no workspace in {}. Check --workspace.", folder);
  Workspace workspace(folder);
  const auto [files, bytes] =
      backUp(workspace, request.file, request.replaces ? IfTaken::Overwrite : IfTaken::Refuse,
             interruptibleProgressOn(context.console));
  context.console.result(
      {{"path", request.file}, {"files", files}, {"bytes", bytes}},
      fmt::format("Wrote {} ({}). It is not de-identified: keep it as safe as the workspace.", request.file,
                  QLocale::c().formattedDataSize(bytes, 1)));
}

void restore(const BackupRequest& request, const Context& context) {
  const auto folder = orDefaultWorkspace(context.settings.workspace);
  Restoration restoration(request.file, folder, request.replaces ? IfOccupied::SetAside : IfOccupied::Refuse,
                          interruptibleProgressOn(context.console));
  const auto aside = restoration.putInPlace();
  context.console.result({{"path", folder},
                          {"made_at", restoration.madeAt().toString(Qt::ISODate)},
                          {"set_aside", orNull(aside)}},
                         restoration.account(aside).toStdString());
}

}  // namespace

void addBackupCommands(CLI::App& app, Context& context) {
  const auto request = std::make_shared<BackupRequest>();
  auto* command = app.add_subcommand("backup", "Copy the workspace into one file, even while it is in use");
  addText(*command, "FILE", request->file, "Such as backup.zip")->required();
  command->add_flag("--overwrite", request->replaces, "Replace FILE if it exists");
  command->callback([request, &context] { writeBackup(*request, context); });

  command = app.add_subcommand("restore", "Make a backup the workspace");
  addText(*command, "FILE", request->file, "From radask backup")->required();
  command->add_flag("--replace", request->replaces,
                    "If there is a workspace, move it aside; nothing is deleted");
  command->callback([request, &context] { restore(*request, context); });
}

}  // namespace radask::cli
