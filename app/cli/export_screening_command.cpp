#include <QFileInfo>

#include "app/asking/answer_log.h"
#include "app/cli/export_command.h"
#include "app/cli/text_option.h"
#include "app/cli/upkeep_progress.h"
#include "app/format.h"
#include "app/or_null.h"
#include "app/review/list_cells.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::cli {
namespace {

Record toRecord(Workspace& workspace, const ScreenedPicture& picture) {
  const auto masks = boxesText(picture.masks.value_or(Masks()));
  return {{"id", picture.id()},
          {"state", picture.isHeld()  ? "held"
                    : !picture.masks  ? "free"
                    : masks.isEmpty() ? "cleared"
                                      : "masked"},
          {"reason", orNull(picture.risk ? textRiskNames(*picture.risk) : QString())},
          {"picture", AnswerLog(workspace).picturePath(picture.hash)},
          {"image", picture.name.path},
          {"masks", masks.isEmpty() ? Record::array() : Record::parse(masks.toStdString())}};
}

bool isNamedBy(const ScreenedPicture& picture, const QString& name) {
  const auto path = QDir::cleanPath(QFileInfo(name).absoluteFilePath());
  return picture.id() == name || picture.name.path == path ||
         (!name.isEmpty() && picture.name.path.startsWith(path + '/'));
}

/// Changes the pictures that each of `names` stands for, and prints how they then stand.
void change(const QStringList& names, const Filter& filter, Context& context,
            const std::function<void(Workspace&, const ScreenedPicture&)>& apply) {
  Workspace workspace(context.settings.workspace);
  const auto pictures = Selection::of(workspace, filter, interruptibleProgressOn(context.console)).pictures;
  std::vector<Record> records;
  for (const auto& name : names) {
    context.console.attempt({{"id", name}}, [&] {
      auto named =
          pictures | std::views::filter([&](const auto& picture) { return isNamedBy(picture, name); });
      if (named.empty())
        throw Error("{} stands for no picture on record. See radask export held --all.", name);
      for (const auto& picture : named) {
        apply(workspace, picture);
        records.push_back(toRecord(workspace, Screening(workspace).screen(picture.name, picture.hash)));
      }
    });
  }
  context.console.table(records, {"id", "state", "masks"});
}

void release(Workspace& workspace, const ScreenedPicture& picture, const Masks& masks) {
  const PictureRequest kept{AnswerLog(workspace).picturePath(picture.hash)};
  Screening(workspace).release(picture.name, kept.render().picture, masks);
}

}  // namespace

void addScreeningCommands(CLI::App& parent, const Filter& filter, Context& context) {
  auto& held = *parent.add_subcommand("held", "List the pictures that may have burned-in text");
  const auto* all = held.add_flag("--all", "List every picture");
  held.callback([all, &filter, &context] {
    Workspace workspace(context.settings.workspace);
    std::vector<Record> records;
    for (const auto& picture :
         Selection::of(workspace, filter, interruptibleProgressOn(context.console)).distinctPictures()) {
      if (picture.isHeld() || all->count() > 0) records.push_back(toRecord(workspace, picture));
    }
    context.console.table(records, {"id", "state", "reason", "picture"});
    context.console.note(
        records.empty() ? "No picture is held back."
                        : "Look at each, then: radask export clear ID, or radask export mask ID X,Y,W,H");
  });

  auto names = std::make_shared<QStringList>();
  const auto* namesHelp = "An id from export held, or an image file or folder for all its pictures";
  auto& clear =
      *parent.add_subcommand("clear", "Say that you have looked at pictures, and that they show no identity");
  addTexts(clear, "PICTURE", *names, namesHelp)->required();
  clear.callback([names, &filter, &context] {
    change(*names, filter, context, [](Workspace& workspace, const ScreenedPicture& picture) {
      if (!picture.masks) release(workspace, picture, {});  // clearing a folder must not undo masks in it
    });
  });

  auto& hold = *parent.add_subcommand("hold", "Undo clear and mask");
  addTexts(hold, "PICTURE", *names, namesHelp)->required();
  hold.callback([names, &filter, &context] {
    change(*names, filter, context, [](Workspace& workspace, const ScreenedPicture& picture) {
      PrivacyStore(workspace).forgetRelease(picture.hash);
    });
  });

  auto name = std::make_shared<QString>();
  auto boxes = std::make_shared<QStringList>();
  auto& mask =
      *parent.add_subcommand("mask", "Blacken parts of a picture in every export, and release the rest");
  addText(mask, "PICTURE", *name, namesHelp)->required();
  addTexts(mask, "BOX", *boxes, "X,Y,W,H in the picture's pixels. They replace its earlier masks")
      ->required();
  mask.callback([name, boxes, &filter, &context] {
    const auto masks = parseBoxes(boxes->join(';'));
    if (masks.isEmpty()) throw CLI::RequiredError("BOX");
    change({*name}, filter, context,
           [&](Workspace& workspace, const ScreenedPicture& picture) { release(workspace, picture, masks); });
  });
}

}  // namespace radask::cli
