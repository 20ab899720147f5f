#include "app/models/model_files.h"

#include <QRegularExpression>

#include "app/datasets/trained_pictures.h"
#include "app/models/checksum.h"
#include "inference/json_file.h"
#include "inference/retrieval/retriever.h"

namespace radask {

bool isModelFileName(const QString& name) {
  static const QRegularExpression pattern(R"(\A\w[\w.-]{0,99}\z)");
  return pattern.match(name).hasMatch();
}

Checksums checksumsIn(const Path& folder, const QDir& cache) {
  Checksums files;
  for (const auto& file : QDir(folder).entryInfoList(QDir::Files)) {
    if (file.fileName() == cardFile || !isModelFileName(file.fileName())) continue;
    files[file.fileName().toStdString()] = rememberedSha256(file.filesystemFilePath(), cache);
  }
  return files;
}

Checksums listedChecksums(const Path& folder) {
  return readJson(folder / cardFile, [](const Json& card) { return card.at("files").get<Checksums>(); });
}

Checksums verifiedChecksums(const Path& folder, const QDir& cache) {
  auto present = checksumsIn(folder, cache);
  if (!std::filesystem::exists(folder / cardFile)) return present;
  auto listed = listedChecksums(folder);
  for (const auto& [file, hash] : listed) {
    if (present.contains(file) && present[file] == hash) continue;
    throw Error(
        "{} is missing or damaged: it does not match its checksum. Restore it, or choose another model.",
        (folder / file).string());
  }
  return listed;
}

QString modelHash(Checksums files) {
  const auto describingFiles = std::array{TrainedPictures::fileName, ModelFolder::memoryFile,
                                          ModelFolder::searchHeadsFile, Retriever::findingsFile};
  for (const auto* name : describingFiles) files.erase(name);
  return QString::fromStdString(sha256(Json(files).dump()));
}

}  // namespace radask
