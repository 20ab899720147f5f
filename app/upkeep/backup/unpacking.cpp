#include "app/upkeep/backup/unpacking.h"

#include <nlohmann/json.hpp>

#include <QDateTime>
#include <QUrl>

#include "app/archives/zip_reader.h"
#include "app/format.h"
#include "app/imaging/file_bytes.h"
#include "app/imaging/refusal.h"
#include "app/upkeep/backup/backup_format.h"

namespace radask::backup {
namespace {

class Unpacker {
 public:
  Unpacker(const QString& backup, const QDir& folder)
      : backup_(backup), size_(sizeOfZip(backup)), zip_(backup, size_), folder_(folder) {}

  /// Returns the header.
  nlohmann::json run(const UpkeepProgress& progress) {
    if (!zip_.next() || zip_.name() != headerName) throw notABackup(backup_);
    auto header = readJson();
    if (header.value("format", 0) > format)
      throw Error("{} was made by a newer radask. Update radask.", backup_);
    double done = 0;
    while (zip_.next()) {
      progress("Unpacking", done / static_cast<double>(size_));
      if (zip_.name() == listName) {
        requireAllOf(readJson());
        return header;
      }
      done += static_cast<double>(unpackFile());
    }
    throw damaged();
  }

 private:
  static Error notABackup(const QString& path) {
    return Error("{} is not a backup of radask's. Choose a file that radask backup has written.", path);
  }

  static qint64 sizeOfZip(const QString& path) {
    try {
      InputFile file(path);
      if (!looksLikeZip(file.block(4))) throw notABackup(path);
      return file.size();
    } catch (const Refusal& refusal) {
      throw Error("Cannot read {}: {}", path, refusal.what());
    }
  }

  [[nodiscard]] Error damaged() const {
    return Error("{} is damaged or incomplete. Copy it again, or choose another backup.", backup_);
  }

  nlohmann::json readJson() {
    std::string text;
    for (auto block = zip_.read(); !block.isEmpty(); block = zip_.read()) text += block.toStdString();
    auto json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!json.is_object()) throw damaged();
    return json;
  }

  [[nodiscard]] QString pathOf(const QString& entry) const {
    const auto path =
        QDir::cleanPath(folder_.filePath(QUrl::fromPercentEncoding(entry.section('/', 1).toUtf8())));
    if (!entry.startsWith(filesPrefix) || !path.startsWith(folder_.path() + '/')) throw damaged();
    return path;
  }

  qint64 unpackFile() {
    QFile file(pathOf(zip_.name()));
    folder_.mkpath(QFileInfo(file).path());
    bool written = file.open(QFile::WriteOnly | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner);
    for (auto block = zip_.read(); written && !block.isEmpty(); block = zip_.read())
      written = file.write(block) == block.size();
    if (!written) throw Error("Cannot unpack {}: {}. Free some space.", backup_, file.errorString());
    return file.size();
  }

  /// Dates come back too: the indexes tell by them that a file is unchanged.
  void requireAllOf(const nlohmann::json& list) const {
    for (const auto& [entry, facts] : list.items()) {
      QFile file(pathOf(QString::fromStdString(entry)));
      if (!file.open(QFile::ReadOnly) || facts.value("bytes", qint64{-1}) != file.size()) throw damaged();
      file.setFileTime(QDateTime::fromMSecsSinceEpoch(facts.value("modified_ms", qint64{0})),
                       QFile::FileModificationTime);
    }
    if (!folder_.exists(databaseName)) throw damaged();
  }

  QString backup_;
  qint64 size_;
  ZipReader zip_;
  QDir folder_;
};

}  // namespace

nlohmann::json unpack(const QString& file, const QDir& folder, const UpkeepProgress& progress) {
  return Unpacker(file, folder).run(progress);
}

}  // namespace radask::backup
