#include "app/studies/index/identity.h"

namespace radask::studies {
namespace {

QString key(const QStringList& fields) { return fields.join('\n'); }

/// "DOE^JOHN^^" and "Doe^John" are one name.
QString spelling(const QString& name) { return name.toCaseFolded().replace('^', ' ').simplified(); }

}  // namespace

Identity identify(const QString& path, const ImageInfo& info, const Placement& placement) {
  const auto folder = path.left(path.lastIndexOf('/'));
  const auto date = info.studyDate.toString(Qt::ISODate);
  Identity identity;

  identity.study = info.studyUid.isEmpty() ? key({folder, date, info.accessionNumber, info.studyDescription})
                                           : key({info.studyUid, date});
  // Without an ID, a name such as "Anonymous" holds for one study only.
  identity.patient = key({info.patientId, spelling(info.patientName), info.birthDate.toString(Qt::ISODate),
                          info.patientSex, info.patientId.isEmpty() ? identity.study : QString()});
  if (info.patientId.isEmpty() && info.patientName.isEmpty() && info.studyUid.isEmpty())
    identity.folder = folder;

  const auto& withoutUid = placement.positionMm ? folder : path;
  identity.series = key({info.seriesUid.isEmpty() ? withoutUid : info.seriesUid, info.modality,
                         info.seriesNumber ? QString::number(*info.seriesNumber) : QString(),
                         info.seriesUid.isEmpty() ? info.seriesDescription : QString()});
  return identity;
}

}  // namespace radask::studies
