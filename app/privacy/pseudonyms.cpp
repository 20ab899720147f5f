#include "app/privacy/pseudonyms.h"

#include <QMessageAuthenticationCode>
#include <QUuid>

#include "app/privacy/privacy_store.h"

namespace radask {

Pseudonyms::Pseudonyms(Workspace& workspace) : key_(PrivacyStore(workspace).secretKey()) {}

QByteArray Pseudonyms::digest(const QString& text) const {
  return QMessageAuthenticationCode::hash(text.toUtf8(), key_, QCryptographicHash::Sha256);
}

QString Pseudonyms::letters(const QString& text) const {
  constexpr QLatin1StringView consonants("bcdfghjkmnpqrstx");  // which spell no name by chance
  QString result;
  for (const uchar byte : digest(text).first(16)) result += consonants[byte % 16];
  return result;
}

QString Pseudonyms::patient(const QString& patientKey) const {
  return patientKey.isEmpty() ? QString() : letters("patient " + patientKey).toUpper();
}

QString Pseudonyms::reader(const QString& name) const {
  return readerPrefix + letters("reader " + name).first(6);
}

QString Pseudonyms::verdictUid(const QString& uid) const {
  if (!QUuid::fromString(uid).isNull()) return uid;
  return QUuid::fromRfc4122(digest("verdict " + uid).first(16)).toString(QUuid::WithoutBraces);
}

}  // namespace radask
