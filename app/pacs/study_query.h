#pragma once

#include <QDate>
#include <QString>

namespace radask {

/// What to ask a PACS for. An empty field matches everything, and * and ? are wildcards.
struct StudyQuery {
  QString patientName;  // as people type it; see namePattern
  QString patientId;
  QString accessionNumber;
  QString modality;
  QString dates;  // see dateRange
  QString studyUid;
  int limit = 500;
};

/// "Doe" or "Doe, Jane" as DICOM matches names that start so. A typed ^ or wildcard is left as it is.
QString namePattern(const QString& typed);

/// "2024-03-31", "2024-03", "2024" or two of them around "..", either of which may be left out, as DICOM
/// spells it. DICOM's own "20240101-20240331" passes too. Throws at anything else: 01/02/2024 is ambiguous.
QString dateRange(const QString& typed);

}  // namespace radask
