#include "app/jobs/preset.h"

#include <QDir>

#include "app/format.h"
#include "app/models/resources.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "training/options_json.h"

namespace radask {
namespace {

Json withAncestors(const QString& nameOrFile) {
  const bool isShipped = presetNames().contains(nameOrFile);
  const auto path = isShipped ? QDir(resourcePath("presets")).filePath(nameOrFile + ".json") : nameOrFile;
  if (!QFileInfo(path).isFile()) {
    throw Error("There is no preset \"{}\". Give a JSON file, or one of: {}.", nameOrFile,
                presetNames().join(", "));
  }
  return readJson(toPath(path), [&](const Json& own) {
    if (!own.contains("extends")) return own;
    // Only a shipped one, so that no chain can loop.
    const auto parent = own["extends"].get<QString>();
    if (!presetNames().contains(parent))
      throw Error("{} extends \"{}\", which is not one of radask's presets.", path, parent);
    auto preset = withAncestors(parent);
    preset.merge_patch(own);
    // A pinned revision or checksum must not outlive its encoder.
    for (const auto& encoder : {"/model/imageEncoder"_json_pointer, "/model/textEncoder"_json_pointer}) {
      if (own.contains(encoder)) preset[encoder] = own[encoder];
    }
    return preset;
  });
}

}  // namespace

QStringList presetNames() {
  return QDir(resourcePath("presets")).entryList({"*.json"}).replaceInStrings(".json", "");
}

Json readPreset(const QString& nameOrFile, const QString& task) {
  auto preset = withAncestors(nameOrFile);
  try {
    if (!task.isEmpty()) preset["training"]["task"] = task;
    const auto differences = preset.value("tasks", Json::object());
    preset.merge_patch(differences.value(preset.at("training").value("task", "vqa"), Json::object()));
    preset.erase("tasks");
    const Json known = trainingOptionsOf(preset);
    for (const auto& [name, value] : preset["training"].items()) {
      if (!known.contains(name)) throw Error("{}: there is no training option \"{}\".", nameOrFile, name);
    }
  } catch (const Json::exception& error) {
    throw Error("{} is not a preset: {}", nameOrFile, error.what());
  }
  return preset;
}

TrainingOptions trainingOptionsOf(const Json& preset) { return preset.at("training").get<TrainingOptions>(); }

}  // namespace radask
