#include "app/pacs/finding.h"

#include <QRegularExpression>

#include "app/format.h"
#include "app/imaging/dicom/character_set.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/pacs/network/association.h"

namespace radask {
namespace {

using dicom::Attributes;
using pacs::Association;

constexpr auto findService = UID_FINDStudyRootQueryRetrieveInformationModel;

using Keys = std::vector<std::pair<DcmTagKey, QString>>;

DcmDataset identifierOf(const Keys& keys) {
  constexpr int longestValue = 64;
  char16_t highest = 0;
  for (const auto& [tag, value] : keys) {
    if (value.size() > longestValue || value.contains('\\'))
      throw Error("A search field holds up to {} characters, and no backslash.", longestValue);
    for (const QChar letter : value) highest = std::max(highest, letter.unicode());
  }
  DcmDataset identifier;
  const bool isLatin = highest < 0x100;  // more servers read Latin-1 than UTF-8
  if (highest >= 0x80)
    identifier.putAndInsertString(DCM_SpecificCharacterSet, isLatin ? "ISO_IR 100" : "ISO_IR 192");
  for (const auto& [tag, value] : keys)
    identifier.putAndInsertString(tag, isLatin ? value.toLatin1() : value.toUtf8());
  return identifier;
}

/// Hands each match to `use`, which returns whether it wants more.
void find(Association& association, DcmDataset identifier, const std::function<bool(Attributes)>& use) {
  association.request(findService,
                      {DIMSE_C_FIND_RQ, {.CFindRQ = pacs::requestFor<T_DIMSE_C_FindRQ>(findService)}},
                      &identifier);
  for (bool wantsMore = true;;) {
    const auto response = association.receive(DIMSE_C_FIND_RSP).msg.CFindRSP;
    const auto match = response.DataSetType == DIMSE_DATASET_NULL ? nullptr : association.receiveDataset();
    const bool isPending = DICOM_PENDING_STATUS(response.DimseStatus);
    if (!isPending) {
      if (response.DimseStatus == STATUS_Success || !wantsMore) return;
      throw Error("{} refused the search (status {:04X}). Narrow it, or ask its administrator.",
                  association.server().address(), response.DimseStatus);
    }
    if (!wantsMore || !match) continue;
    wantsMore = use(Attributes(match.get()));
    if (!wantsMore) association.cancel(findService);
  }
}

FoundStudy studyIn(Attributes match) {
  const auto text = [&](const DcmTagKey& tag) {
    return dicom::decodedText(match, tag, match.text(DCM_SpecificCharacterSet));
  };
  const auto date = [&](const DcmTagKey& tag) {
    return QDate::fromString(text(tag).remove('.'), "yyyyMMdd");
  };
  return {.uid = text(DCM_StudyInstanceUID),
          .patientName = text(DCM_PatientName),
          .patientId = text(DCM_PatientID),
          .birthDate = date(DCM_PatientBirthDate),
          .date = date(DCM_StudyDate),
          .description = text(DCM_StudyDescription),
          .accessionNumber = text(DCM_AccessionNumber),
          .modalities = text(DCM_ModalitiesInStudy).split('\\', Qt::SkipEmptyParts),
          .objects = match.integer(DCM_NumberOfStudyRelatedInstances)};
}

QStringList modalitiesOfSeries(Association& association, const QString& studyUid) {
  QStringList modalities;
  find(association,
       identifierOf({{DCM_QueryRetrieveLevel, "SERIES"},
                     {DCM_StudyInstanceUID, studyUid},
                     {DCM_SeriesInstanceUID, {}},
                     {DCM_Modality, {}}}),
       [&](Attributes series) {
         modalities << series.text(DCM_Modality);
         return true;
       });
  modalities.removeDuplicates();
  return modalities;
}

}  // namespace

void echo(const PacsServer& server, const std::stop_token& stop) {
  Association association(server, {pacs::requestContext(UID_VerificationSOPClass)}, stop);
  association.request(
      UID_VerificationSOPClass,
      {DIMSE_C_ECHO_RQ, {.CEchoRQ = {Association::messageId, UID_VerificationSOPClass, DIMSE_DATASET_NULL}}});
  const auto status = association.receive(DIMSE_C_ECHO_RSP).msg.CEchoRSP.DimseStatus;
  association.release();
  if (status != STATUS_Success)
    throw Error("{} refused the echo (status {:04X}). Ask its administrator.", server.address(), status);
}

FoundStudies findStudies(const PacsServer& server, const StudyQuery& query, const std::stop_token& stop) {
  dicom::configureToolkit();
  const auto modality = query.modality.trimmed().toUpper();
  const auto identifier = identifierOf({{DCM_QueryRetrieveLevel, "STUDY"},
                                        {DCM_PatientName, namePattern(query.patientName)},
                                        {DCM_PatientID, query.patientId.trimmed()},
                                        {DCM_AccessionNumber, query.accessionNumber.trimmed()},
                                        {DCM_ModalitiesInStudy, modality},
                                        {DCM_StudyDate, dateRange(query.dates)},
                                        {DCM_StudyInstanceUID, query.studyUid.trimmed()},
                                        {DCM_PatientBirthDate, {}},
                                        {DCM_StudyDescription, {}},
                                        {DCM_NumberOfStudyRelatedInstances, {}}});
  Association association(server, {pacs::requestContext(findService)}, stop);
  FoundStudies found;
  find(association, identifier, [&](Attributes match) {
    found.hasMore = std::ssize(found.studies) == query.limit;
    if (!found.hasMore) found.studies.push_back(studyIn(match));
    return !found.hasMore;
  });
  if (!modality.isEmpty()) {
    // A server may ignore a study's modalities, but every one knows a series' modality.
    for (auto& study : found.studies) {
      if (study.modalities.isEmpty()) study.modalities = modalitiesOfSeries(association, study.uid);
    }
    const auto wanted = QRegularExpression::fromWildcard(modality, Qt::CaseInsensitive);
    std::erase_if(found.studies,
                  [&](const FoundStudy& study) { return study.modalities.indexOf(wanted) < 0; });
  }
  association.release();
  std::ranges::stable_sort(found.studies, std::greater(), &FoundStudy::date);
  return found;
}

}  // namespace radask
