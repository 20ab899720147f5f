#include "app/jobs/encoder_source.h"

#include <QRegularExpression>

#include "app/format.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "inference/weights/published_encoders.h"

namespace radask {
namespace {

std::vector<std::string> tokenizerFilesFor(const Json& config) {
  const auto type = config.value("model_type", "");
  if (type == "bert") return {"vocab.txt", "tokenizer_config.json"};
  if (type == "roberta") return {"vocab.json", "merges.txt"};
  return {};
}

}  // namespace

Json encoderSourceFor(const QString& folderOrName) {
  static const QRegularExpression hubName(R"(\A\w[\w.-]*/\w[\w.-]*\z)");
  if (QFileInfo(folderOrName).isDir()) return {{"folder", QDir(folderOrName).absolutePath()}};
  if (hubName.match(folderOrName).hasMatch()) return {{"repository", folderOrName}};
  throw Error("{} is neither a folder nor a name on the Hugging Face hub, such as timm/resnet50.a1_in1k.",
              folderOrName);
}

LocatedEncoder locateEncoder(const Json& source, const ModelStore& store, const DownloadWatcher& watcher) {
  if (source.contains("folder")) {
    const Path folder = source["folder"].get<std::string>();
    return {folder, {publishedWeightsIn(folder), true}};
  }
  HubFile file{source.at("repository").get<std::string>(), source.value("revision", "main"), "config.json"};
  for (const auto& name : readJson(store.fetch(file, watcher), tokenizerFilesFor)) {
    file.name = name;
    std::ignore = store.fetch(file, watcher);
  }
  file.name = source.value("weights", "model.safetensors");
  file.sha256 = source.value("sha256", "");
  const auto weights = store.fetch(file, watcher);
  if (file.sha256.empty())
    file.sha256 = sha256OfFile(weights);  // a branch may move on, and the model must notice
  return {weights.parent_path(), {weights, true, file}};
}

}  // namespace radask
