#include "app/models/package.h"

#include <QBuffer>
#include <QTemporaryDir>

#include "app/archives/zip_reader.h"
#include "app/archives/zip_writer.h"
#include "app/format.h"
#include "app/models/checksum.h"
#include "app/models/model_files.h"
#include "app/models/model_store.h"
#include "app/models/shared_model.h"
#include "app/paths.h"
#include "app/privacy/known_identity.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {
namespace {

constexpr std::int64_t largestCard = 1 << 20;

Error notAsExported(const QString& path, const std::string& cause) {
  return Error("Cannot import {}: {}. Ask for the model to be exported again.", path, cause);
}

void extract(const QString& path, const Path& folder) {
  ZipReader zip(path, 10 * (QFileInfo(path).size() + largestCard));  // weights hardly compress
  while (zip.next()) {
    if (!isModelFileName(zip.name()))
      throw notAsExported(path, "a file in it has a name that no model's file has");
    writeFile(folder / toPath(zip.name()), [&](std::ostream& file) {
      for (auto block = zip.read(); !block.isEmpty(); block = zip.read())
        file.write(block.data(), block.size());
    });
  }
}

}  // namespace

void exportModel(Workspace& workspace, const QString& nameOrFolder, const QString& path) {
  if (QFileInfo::exists(path) && !nameInPackage(path))
    throw Error("{} exists, and is not an exported model. Name a new file, such as mine.{}.", path,
                packageSuffix);
  const auto folder = ModelStore(workspace).locate(nameOrFolder);
  std::ignore = ModelFolder::read(folder);
  auto files = verifiedChecksums(folder, workspace.folder("cache/checksums"));
  auto card = std::filesystem::exists(folder / cardFile)
                  ? readJson(folder / cardFile, [](const Json& json) { return json; })
                  : Json::object();
  const auto hashAtHome = modelHash(files);

  const auto redactor = allKnownIdentity(workspace);
  const QTemporaryDir scratch(workspace.folder("cache").filePath("export-XXXXXX"));
  if (!scratch.isValid()) throw Error("Cannot write in {}: {}.", workspace.path(), scratch.errorString());
  const auto standIns =
      sharedFiles(folder, ModelStore(workspace).locate(starterName), toPath(scratch.path()), redactor);
  for (const auto& [name, file] : standIns) {
    files.erase(name);
    if (!file.empty()) files[name] = sha256OfFile(file);
  }
  card.update({{"name", fromPath(folder.filename())}, {"files", files}});
  if (modelHash(files) != hashAtHome) card["hashBeforeExport"] = hashAtHome;

  ZipWriter zip(path);
  QBuffer cardText;
  cardText.setData(QByteArray::fromStdString(sharedCard(card, redactor).dump(1)));
  cardText.open(QIODevice::ReadOnly);
  zip.add(cardFile, cardText);
  for (const auto& [name, hash] : files) {
    QFile file(standIns.contains(name) ? standIns.at(name) : folder / name);
    if (!file.open(QFile::ReadOnly)) throw Error("Cannot read {}: {}.", file.fileName(), file.errorString());
    zip.add(QString::fromStdString(name), file);
  }
  zip.commit();
}

std::optional<QString> nameInPackage(const QString& path) {
  if (QFile file(path); !file.open(QFile::ReadOnly) || !looksLikeZip(file.read(4))) return {};
  ZipReader zip(path, largestCard);
  if (!zip.next() || zip.name() != cardFile) return {};
  QByteArray text;
  for (auto block = zip.read(); !block.isEmpty(); block = zip.read()) text += block;
  auto card = Json::parse(text.toStdString(), nullptr, /*allow_exceptions=*/false);
  if (!card.is_object() || !card["name"].is_string()) return {};
  return card["name"].get<QString>();
}

/// Copying JSON recurses, so a deep one would overflow the stack.
void requireShallowJson(const QString& package, const Path& folder) {
  constexpr int deepest = 64;
  const auto limitDepth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > deepest) throw notAsExported(package, "its JSON is nested too deeply");
    return true;
  };
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".json")
      std::ignore = Json::parse(readFile(file), limitDepth, /*allow_exceptions=*/false);
  }
}

Json unpack(const QString& path, const Path& folder, const Workspace& workspace) {
  extract(path, folder);
  requireShallowJson(path, folder);
  auto listed = listedChecksums(folder);
  auto present = checksumsIn(folder, workspace.folder("cache/checksums"));
  for (const auto& [name, hash] : listed) {
    if (!present.contains(name) || present[name] != hash)
      throw notAsExported(path, name + " is missing or does not match its checksum");
  }
  if (present != listed) throw notAsExported(path, "it holds a file that its card does not list");
  std::ignore = ModelFolder::read(folder);
  auto card = readJson(folder / cardFile, [](const Json& json) { return json; });
  card.erase("name");
  return card;
}

}  // namespace radask
