#include "app/jobs/preset.h"

#include <QDir>

#include "app/format.h"
#include "app/models/resources.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"
#include "inference/weights/published_encoders.h"
#include "training/options_json.h"

namespace radask {

namespace {

struct LocatedEncoder {
  Path folder;
  EncoderWeights weights;
};

LocatedEncoder locate(const Json& source, const ModelStore& store, const DownloadWatcher& watcher) {
  if (source.contains("folder")) {
    const Path folder = source["folder"].get<std::string>();
    return {folder, {publishedWeightsIn(folder), true}};
  }
  HubFile file{source.at("repository").get<std::string>(), source.at("revision").get<std::string>()};
  for (const auto& name : source.at("files")) {
    file.name = name.get<std::string>();
    std::ignore = store.fetch(file, watcher);
  }
  file.name = "model.safetensors";
  file.sha256 = source.at("sha256").get<std::string>();
  const auto weights = store.fetch(file, watcher);
  return {weights.parent_path(), {weights, true, file}};
}

}  // namespace

Json readPreset(const QString& nameOrFile) {
  const QDir shipped(resourcePath("presets"));
  const auto path =
      shipped.exists(nameOrFile + ".json") ? shipped.filePath(nameOrFile + ".json") : nameOrFile;
  if (!QFileInfo(path).isFile()) {
    throw Error("There is no preset \"{}\". Give a JSON file, or one of: {}.", nameOrFile,
                shipped.entryList({"*.json"}).replaceInStrings(".json", "").join(", "));
  }
  return readJson(toPath(path), [&](const Json& preset) {
    const Json known = trainingOptionsOf(preset);
    for (const auto& [name, value] : preset["training"].items()) {
      if (!known.contains(name)) throw Error("{}: there is no training option \"{}\".", path, name);
    }
    return preset;
  });
}

void useEncoderFolder(Json& preset, const std::string& role, const QString& folder) {
  preset["model"][role] = {{"folder", QDir(folder).absolutePath()}};
}

TrainingOptions trainingOptionsOf(const Json& preset) { return preset.at("training").get<TrainingOptions>(); }

ModelFolder untrainedModelOf(const Json& preset, const ModelStore& store, const DownloadWatcher& watcher) {
  if (!preset.contains("model")) throw Error("This preset only fine-tunes. Name a model with --from.");
  const auto& model = preset["model"];
  const auto image = locate(model.at("imageEncoder"), store, watcher);
  const auto text = locate(model.at("textEncoder"), store, watcher);
  M3aeConfig config{.imageEncoder = describeImageEncoder(image.folder, model.at("imageSize").get<int>()),
                    .textEncoder = describeTextEncoder(text.folder, model.at("maxTokens").get<int>()),
                    .fusion = model.at("fusion").get<StackConfig>(),
                    .patchPooling = model.at("patchPooling").get<int>()};
  // Else the model would learn which data set tends to leave the question mark out.
  config.textEncoder.dropsFinalPunctuation = true;
  return {.path = image.folder,
          .config = config,
          .tokenizerFolder = text.folder,
          .imageEncoder = image.weights,
          .textEncoder = text.weights};
}

}  // namespace radask
