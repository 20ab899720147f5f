#include "app/datasets/bundle_folder.h"

#include <QFileInfo>
#include <QRegularExpression>

#include "app/datasets/side_names.h"
#include "app/format.h"
#include "app/json.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "inference/json_file.h"

namespace radask::bundle {
namespace {

bool matches(const QString& file, const QString& checksum) {
  return QFileInfo(file).isFile() && sha256OfFile(toPath(file)) == checksum.toStdString();
}

constexpr std::array tables{"answers.jsonl", "dataset.jsonl", "verdicts.jsonl"};

/// Another site must not be able to name a file of this one, which would then leave in the next bundle.
void requireOwnPictures(const QString& table, const Checksums& listed) {
  static const QRegularExpression ownPicture(R"(\Apictures/[^/]+\z)");
  if (QFileInfo(table).size() == 0) return;
  for (const auto& row : readTable(table, {"question"})) {
    for (const auto& path : {row.cells.value("image"), row.cells.value("kept_picture")}) {
      if (!path.isEmpty() && !(path.contains(ownPicture) && listed.contains(path)))
        throw Error("{}, line {}: {} is not one of the bundle's pictures.", table, row.line, path);
    }
  }
}

}  // namespace

bool isBundle(const QString& folder) {
  QFile manifest(QDir(folder).filePath(manifestFile));
  return manifest.open(QFile::ReadOnly) && manifest.read(100).contains(formatField);
}

Checksums listedFiles(const QString& folder) {
  return readJson(toPath(folder) / manifestFile, [&](const Json& manifest) {
    if (manifest.at(formatField).get<int>() > formatVersion)
      throw Error("The bundle {} needs a newer radask.", folder);
    Checksums files;
    for (const auto& [name, checksum] : manifest.at("files").items())
      files[QString::fromStdString(name)] = checksum.get<QString>();
    return files;
  });
}

void verify(const QString& folder) {
  auto listed = listedFiles(folder);
  for (const auto* table : tables) listed.try_emplace(table);
  for (const auto& [name, checksum] : listed) {
    const auto file = QDir(folder).filePath(name);
    if ((name.endsWith(".jsonl") || name.startsWith("pictures/")) && !matches(file, checksum))
      throw Error("{} is missing or does not match the bundle's manifest. Copy the bundle again.", file);
  }
  for (const auto* table : tables) requireOwnPictures(QDir(folder).filePath(table), listed);
}

std::optional<QString> folderOf(const QString& path) {
  const QFileInfo file(path);
  if (file.isDir()) return isBundle(path) ? std::optional(path) : std::nullopt;
  const auto folder = file.path();
  const bool belongs = isBundle(folder) && (file.fileName() == manifestFile ||
                                            matches(path, listedFiles(folder)[file.fileName()]));
  return belongs ? std::optional(folder) : std::nullopt;
}

Dataset readDataset(const QString& folder) {
  verify(folder);
  const QDir root(QDir::cleanPath(QDir(folder).absolutePath()));
  const auto table = root.filePath("dataset.jsonl");
  if (QFileInfo(table).size() == 0)
    throw Error("The bundle {} has no picture with a question whose right answer is known.", folder);
  auto dataset = readAnswerTable(table, [](const TableRow& row, Question& question) {
    question.picture.layout = layoutNames.parse(row.cells.value("side_layout"));
    question.sides = sidesNames.parse(row.cells.value("sides")).value_or(Sides::Patient);
    question.picking = pickingNames.parse(row.cells.value("picking")).value_or(Picking::ByHand);
  });
  dataset.name = root.dirName();
  return dataset;
}

}  // namespace radask::bundle
