#include "app/privacy/privacy_store.h"

#include <array>

#include <QRandomGenerator>

#include "app/review/list_cells.h"
#include "app/workspace/workspace.h"

namespace radask {

PrivacyStore::PrivacyStore(Workspace& workspace) : database_(workspace.database()) {}

QByteArray PrivacyStore::secretKey() {
  const auto stored = [this] {
    return database_.texts("SELECT value FROM settings WHERE name = 'export key'");
  };
  if (stored().isEmpty()) {
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    const QByteArray key(reinterpret_cast<const char*>(words.data()), sizeof words);
    // Of two first exports at once, both use the key that was stored first.
    database_.run("INSERT OR IGNORE INTO settings VALUES ('export key', ?)", {QString(key.toHex())});
  }
  return QByteArray::fromHex(stored().front().toLatin1());
}

QStringList PrivacyStore::patientNames() const {
  return database_.texts("SELECT name FROM patients UNION SELECT patient FROM cases");
}

QStringList PrivacyStore::patientAndAccessionIds() const {
  return database_.texts(
      "SELECT dicom_id FROM patients UNION SELECT accession FROM studies UNION SELECT patient FROM cases");
}

QStringList PrivacyStore::recordedFiles() const {
  return database_.texts("SELECT path FROM answers UNION SELECT path FROM cases");
}

bool PrivacyStore::isImported(const QString& path) const {
  return !database_.texts("SELECT id FROM images WHERE path = ?", {path}).isEmpty();
}

std::optional<Masks> PrivacyStore::masksOf(const QString& pictureHash) const {
  const auto masks =
      database_.texts("SELECT masks FROM picture_clearances WHERE picture_hash = ?", {pictureHash});
  return masks.isEmpty() ? std::nullopt : std::optional(parseBoxes(masks.front()));
}

bool PrivacyStore::hasMaskedPicture(const QString& fileHash) const {
  return !database_.texts("SELECT 1 FROM picture_clearances WHERE file_hash = ? AND masks != ''", {fileHash})
              .isEmpty();
}

void PrivacyStore::release(const QString& pictureHash, const QString& fileHash, const Masks& masks,
                           const QString& maskedHash) {
  database_.run("INSERT OR REPLACE INTO picture_clearances VALUES (?, ?, ?, ?)",
                {pictureHash, fileHash, boxesText(masks), maskedHash});
}

void PrivacyStore::forgetRelease(const QString& pictureHash) {
  database_.run("DELETE FROM picture_clearances WHERE picture_hash = ?", {pictureHash});
}

QString PrivacyStore::beforeMasking(const QString& hash) const {
  return database_.texts("SELECT picture_hash FROM picture_clearances WHERE masked_hash = ?", {hash})
      .value(0, hash);
}

std::vector<qint64> PrivacyStore::casesOn(const QString& pictureHash) const {
  std::vector<qint64> ids;
  for (const auto& id :
       database_.texts("SELECT id FROM cases WHERE picture_hash = ? ORDER BY id", {pictureHash}))
    ids.push_back(id.toLongLong());
  return ids;
}

std::optional<qint64> PrivacyStore::latestAnswerOn(const QString& pictureHash) const {
  const auto ids = database_.texts("SELECT id FROM answers WHERE picture_hash = ? ORDER BY id DESC LIMIT 1",
                                   {pictureHash});
  return ids.isEmpty() ? std::nullopt : std::optional(ids.front().toLongLong());
}

}  // namespace radask
