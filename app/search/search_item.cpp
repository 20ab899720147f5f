#include "app/search/search_item.h"

#include "app/datasets/scoring.h"
#include "app/models/checksum.h"
#include "app/studies/index/identity.h"

namespace radask {
namespace {

/// Never negative.
qint64 keyOf(const QStringList& parts) {
  return QByteArray::fromStdString(sha256(parts.join('\n').toUtf8())).first(15).toLongLong(nullptr, 16);
}

}  // namespace

QString ItemDescription::words() const {
  QStringList parts{caption};
  for (const auto& line : answers.split('\n', Qt::SkipEmptyParts)) {
    const auto answer = line.section('\t', 1);
    if (answerKey(answer) != "no") parts << (isYesOrNo(answer) ? line.section('\t', 0, 0) : answer);
  }
  return parts.join(' ').trimmed();
}

qint64 patientKey(const QString& path, const ImageHeader& header, const QString& inTable) {
  if (!inTable.isEmpty() && header.info.patientId.isEmpty()) return keyOf({"table", inTable});
  const auto identity = studies::identify(path, header.info, header.placement);
  return identity.folder.isEmpty() ? keyOf({identity.patient}) : 0;
}

qint64 seriesKey(const QString& path, const ImageHeader& header) {
  const auto identity = studies::identify(path, header.info, header.placement);
  return keyOf({identity.patient, identity.study, identity.series});
}

}  // namespace radask
