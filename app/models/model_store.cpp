#include "app/models/model_store.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "app/format.h"
#include "app/models/checksum.h"
#include "app/models/resources.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {
namespace {

namespace fs = std::filesystem;

constexpr auto starterName = "starter";
constexpr auto cardFile = "card.json";
constexpr auto activeSetting = "active model";

bool isValidName(const QString& name) {
  static const QRegularExpression pattern(R"(\A[\p{L}\p{N}][\p{L}\p{N}._ -]{0,63}\z)");
  return pattern.match(name).hasMatch();
}

/// A field of a JSON file, or nothing: one damaged model must not hide the others from the list.
QString textIn(const Path& file, const std::string& field) {
  try {
    return readJson(file, [&](const Json& json) { return json.at(field).get<QString>(); });
  } catch (const Error&) {
    return {};
  }
}

Error unknownModel(const QString& name) {
  return Error("There is no model \"{}\". See radask model list.", name);
}

}  // namespace

Path ModelStore::pathOf(const QString& name) const {
  return name == starterName ? resourcePath(starterName) : toPath(workspace_.folder("models").filePath(name));
}

bool ModelStore::contains(const QString& name) const { return isValidName(name) && fs::exists(pathOf(name)); }

std::vector<ModelEntry> ModelStore::list() const {
  auto names = workspace_.folder("models").entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
  names.prepend(starterName);
  const auto active = activeName();
  std::vector<ModelEntry> entries;
  for (const auto& name : names) {
    const auto path = pathOf(name);
    entries.push_back({name, textIn(path / cardFile, "parent"), textIn(path / "config.json", "architecture"),
                       path, name == active});
  }
  return entries;
}

QString ModelStore::activeName() const {
  const auto name = workspace_.setting(activeSetting);
  return name.isEmpty() ? starterName : name;
}

void ModelStore::activate(const QString& name) {
  if (!contains(name)) throw unknownModel(name);
  if (ModelFolder::read(pathOf(name)).answers.empty()) {
    throw Error("The model \"{}\" has learned no answers. Fine-tune it with radask train --from.", name);
  }
  workspace_.setSetting(activeSetting, name);
}

Path ModelStore::locate(const QString& nameOrFolder) const {
  const auto name = nameOrFolder.isEmpty() ? activeName() : nameOrFolder;
  if (contains(name)) return pathOf(name);
  if (!QFileInfo(name).isDir()) throw unknownModel(name);
  return QFileInfo(name).filesystemCanonicalFilePath();
}

StoredModel ModelStore::open(const QString& nameOrFolder, const DownloadWatcher& watcher) const {
  const auto path = locate(nameOrFolder);
  auto files = checksums(path);
  if (fs::exists(path / cardFile)) {
    const auto listed = readJson(path / cardFile, [](const Json& card) { return card.at("files"); });
    for (const auto& [file, hash] : listed.items()) {
      if (files.value(file, Json()) == hash) continue;
      throw Error(
          "{} is missing or damaged: it does not match its checksum. Restore it, or choose another model.",
          (path / file).string());
    }
    files = listed;
  }
  auto folder = ModelFolder::read(path);
  for (auto* encoder : {&folder.imageEncoder, &folder.textEncoder}) {
    if (encoder->hub) encoder->file = fetch(*encoder->hub, watcher);
  }
  return {fromPath(path.filename()), QString::fromStdString(sha256(files.dump())), std::move(folder)};
}

Path ModelStore::fetch(const HubFile& file, const DownloadWatcher& watcher) const {
  auto path = fetchFromHub(file, watcher);
  if (!file.sha256.empty() && rememberedSha256(path, workspace_.folder("cache/checksums")) != file.sha256) {
    throw Error("{} is damaged: it does not match its checksum. Delete it to have it downloaded again.",
                path.string());
  }
  return path;
}

Json ModelStore::checksums(const Path& folder) const {
  const auto cache = workspace_.folder("cache/checksums");
  auto files = Json::object();
  for (const auto& file :
       QDir(folder).entryInfoList({"*.json", "*.txt", "*.safetensors", "*.bin"}, QDir::Files)) {
    if (file.fileName() == cardFile) continue;
    files[file.fileName().toStdString()] = rememberedSha256(file.filesystemFilePath(), cache);
  }
  return files;
}

void ModelStore::requireFreeName(const QString& name) const {
  if (!isValidName(name)) {
    throw Error("\"{}\" cannot name a model. Use up to 64 letters, digits, spaces, dots, - and _.", name);
  }
  if (name == starterName || contains(name))
    throw Error("There already is a model \"{}\". Choose another name.", name);
}

void ModelStore::add(const QString& name, const std::function<Json(const Path&)>& write) {
  requireFreeName(name);
  const QTemporaryDir staging(workspace_.folder("models").filePath(".new-XXXXXX"));
  if (!staging.isValid())
    throw Error("Cannot add a model to {}: {}.", workspace_.path(), staging.errorString());
  const auto folder = toPath(staging.path());
  auto card = write(folder);
  card["created"] = QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
  card["files"] = checksums(folder);
  writeJson(folder / cardFile, card);
  requireFreeName(name);
  fs::rename(folder, pathOf(name));
}

}  // namespace radask
