#include "app/models/checksum.h"

#include <openssl/sha.h>

#include <QDateTime>
#include <QSaveFile>

#include "app/format.h"
#include "app/imaging/file_bytes.h"
#include "app/imaging/refusal.h"
#include "app/paths.h"

namespace radask {

std::string sha256(QByteArrayView bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return QByteArrayView(digest).toByteArray().toHex().toStdString();
}

std::string sha256OfFile(const Path& path) {
  try {
    return sha256(fromPath(path)).toStdString();
  } catch (const Refusal& refusal) {
    throw Error("Cannot read {}: {}", path.string(), refusal.what());
  }
}

std::string rememberedSha256(const Path& path, const QDir& cache) {
  const QFileInfo info(path);
  const auto identity = fmt::format("{} {} {}", info.canonicalFilePath(), info.size(),
                                    info.metadataChangeTime().toMSecsSinceEpoch());
  const auto notePath = cache.filePath(QString::fromStdString(sha256(identity)));
  if (QFile note(notePath); note.open(QFile::ReadOnly)) return note.readAll().toStdString();

  auto hash = sha256OfFile(path);
  if (QSaveFile note(notePath); note.open(QFile::WriteOnly)) {
    note.write(hash.c_str());
    note.commit();
  }
  return hash;
}

}  // namespace radask
