#pragma once

#include <optional>
#include <vector>

#include <QList>
#include <QRectF>
#include <QStringList>

namespace radask {

class Database;
class Workspace;

/// Rectangles to blacken, in a picture's pixels.
using Masks = QList<QRectF>;

/// What de-identifying needs of the workspace's tables.
class PrivacyStore {
 public:
  explicit PrivacyStore(Workspace& workspace);

  /// The secret behind pseudonyms and UIDs. It is made on first use.
  QByteArray secretKey();

  /// Of the imported studies, and from tables' `patient` columns.
  [[nodiscard]] QStringList patientNames() const;
  [[nodiscard]] QStringList patientAndAccessionIds() const;
  /// Every file that was asked about or reviewed.
  [[nodiscard]] QStringList recordedFiles() const;
  [[nodiscard]] bool isImported(const QString& path) const;

  /// None if the user has not looked at the picture, and empty if they found nothing to mask.
  [[nodiscard]] std::optional<Masks> masksOf(const QString& pictureHash) const;
  [[nodiscard]] bool hasMaskedPicture(const QString& fileHash) const;
  void release(const QString& pictureHash, const QString& fileHash, const Masks& masks,
               const QString& maskedHash);
  void forgetRelease(const QString& pictureHash);

  /// The picture that left the workspace, masked, with this hash; or else the same hash.
  [[nodiscard]] QString beforeMasking(const QString& hash) const;
  [[nodiscard]] std::vector<qint64> casesOn(const QString& pictureHash) const;
  [[nodiscard]] std::optional<qint64> latestAnswerOn(const QString& pictureHash) const;

 private:
  Database& database_;
};

}  // namespace radask
