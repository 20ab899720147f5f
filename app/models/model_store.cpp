#include "app/models/model_store.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "app/format.h"
#include "app/jobs/job_store.h"
#include "app/models/model_files.h"
#include "app/models/resources.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {
namespace {

namespace fs = std::filesystem;

constexpr auto activeSetting = "active model";
constexpr auto earlierSetting = "earlier active models";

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
  if (name != activeName()) setActive(name, earlierActive() << activeName());
}

QStringList ModelStore::earlierActive() const {
  auto names = workspace_.setting(earlierSetting).split('\n');
  names.removeIf([this](const QString& name) { return !contains(name); });
  while (names.endsWith(activeName())) names.removeLast();
  return names;
}

void ModelStore::setActive(const QString& name, const QStringList& earlier) {
  workspace_.database().transaction([&] {
    workspace_.setSetting(activeSetting, name);
    workspace_.setSetting(earlierSetting, earlier.join('\n') + '\n');
  });
}

QString ModelStore::previousName() const {
  if (const auto earlier = earlierActive(); !earlier.isEmpty()) return earlier.last();
  return activeName() == starterName ? QString() : starterName;
}

void ModelStore::rollBack() {
  const auto previous = previousName();
  if (previous.isEmpty()) throw Error("No other model has been active, so there is nothing to roll back to.");
  auto earlier = earlierActive();
  earlier.resize(std::max<qsizetype>(earlier.size() - 1, 0));
  setActive(previous, earlier);
}

Path ModelStore::locate(const QString& nameOrFolder) const {
  const auto name = nameOrFolder.isEmpty() ? activeName() : nameOrFolder;
  if (contains(name)) return pathOf(name);
  if (!QFileInfo(name).isDir()) throw unknownModel(name);
  return QFileInfo(name).filesystemCanonicalFilePath();
}

StoredModel ModelStore::open(const QString& nameOrFolder, const DownloadWatcher& watcher) const {
  const auto path = locate(nameOrFolder);
  const auto hash = modelHash(verifiedChecksums(path, workspace_.folder("cache/checksums")));
  auto folder = ModelFolder::read(path);
  for (auto* encoder : {&folder.imageEncoder, &folder.textEncoder}) {
    if (encoder->hub) encoder->file = fetch(*encoder->hub, watcher);
  }
  return {fromPath(path.filename()), hash, std::move(folder)};
}

Path ModelStore::fetch(const HubFile& file, const DownloadWatcher& watcher) const {
  return fetchFromHub(file, workspace_.folder("cache/checksums"), watcher);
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
  withStagingFolder([&](const Path& folder) {
    auto card = write(folder);
    card.emplace("created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate));
    card["files"] = checksumsIn(folder, workspace_.folder("cache/checksums"));
    writeJson(folder / cardFile, card);
    requireFreeName(name);
    fs::rename(folder, pathOf(name));
  });
}

void ModelStore::remove(const QString& name) {
  if (!contains(name)) throw unknownModel(name);
  if (name == starterName) throw Error("The starter model ships with radask, and cannot be deleted.");
  if (name == activeName()) throw Error("\"{}\" is active. Make another model active first.", name);
  const auto mention = QString::fromStdString(Json(fromPath(pathOf(name))).dump());
  for (const auto& job : JobStore(workspace_).list()) {
    if (job.state != JobState::Done && job.state != JobState::Failed && job.request.contains(mention))
      throw Error("Job {} ({}) needs \"{}\". Let it finish, or delete that job first.", job.id, job.title,
                  name);
  }
  withStagingFolder([&](const Path& folder) { fs::rename(pathOf(name), folder); });
  setActive(activeName(), earlierActive());  // a later model of that name has never been active
}

void ModelStore::withStagingFolder(const std::function<void(const Path&)>& work) const {
  const auto models = workspace_.folder("models");
  const auto lockFile = workspace_.folder("jobs").filePath("staging.lock");
  if (const auto nobodyIsStaging = FileLock::take(lockFile)) {
    for (const auto& leftByAKilledRun : models.entryInfoList({".new-*"}, QDir::Dirs | QDir::Hidden))
      QDir(leftByAKilledRun.filePath()).removeRecursively();
  }
  const auto staging = FileLock::take(lockFile, FileLock::Mode::Shared, std::chrono::minutes(5));
  const QTemporaryDir folder(models.filePath(".new-XXXXXX"));
  if (!folder.isValid()) throw Error("Cannot write to {}: {}.", models.path(), folder.errorString());
  work(toPath(folder.path()));
}

}  // namespace radask
