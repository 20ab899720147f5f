#include "app/export/dicom/dicom_writing.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcostrmb.h>
#include <dcmtk/ofstd/ofuuid.h>

#include <QFile>
#include <QSaveFile>
#include <QUuid>

#include "app/format.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/privacy/pseudonyms.h"
#include "inference/error.h"

namespace radask::dicom {
namespace {

/// Under the root 2.25, as PS3.5 B.2 has it for UUIDs.
QString uidOf(const QByteArray& bytes) {
  OFUUID::BinaryRepresentation uuid{};
  std::copy_n(bytes.begin(), sizeof uuid.value, uuid.value);
  uuid.value[6] = (uuid.value[6] & 0x0FU) | 0x40U;  // version 4
  uuid.value[8] = (uuid.value[8] & 0x3FU) | 0x80U;  // variant 1
  OFString text;
  return OFUUID(uuid).toString(text, OFUUID::ER_RepresentationOID).c_str();
}

}  // namespace

std::unique_ptr<DcmFileFormat> loadFile(const QString& path) {
  configureToolkit();
  auto file = std::make_unique<DcmFileFormat>();
  if (const auto status = file->loadFile(QFile::encodeName(path).constData()); status.bad())
    throw Error("Cannot read {}: {}.", path, status.text());
  return file;
}

void saveFile(DcmDataset& dataset, const QString& path) {
  put(dataset, DCM_SpecificCharacterSet, "ISO_IR 192");
  DcmFileFormat contents;
  while (dataset.card() > 0) contents.getDataset()->insert(dataset.remove(0UL));

  QSaveFile file(path);
  const auto fail = [&](const QString& cause) { throw Error("Cannot write {}: {}.", path, cause); };
  if (!file.open(QFile::WriteOnly)) fail(file.errorString());
  std::vector<char> buffer(1 << 20);
  DcmOutputBufferStream stream(buffer.data(), std::ssize(buffer));
  contents.transferInit();
  for (OFCondition status = EC_StreamNotifyClient; status == EC_StreamNotifyClient;) {
    status = contents.write(stream, EXS_LittleEndianExplicit, EET_ExplicitLength, nullptr, EGL_withoutGL);
    if (status.bad() && status != EC_StreamNotifyClient) fail(status.text());
    void* bytes = nullptr;
    offile_off_t length = 0;
    stream.flushBuffer(bytes, length);
    file.write(static_cast<const char*>(bytes), length);
  }
  contents.transferEnd();
  if (!file.commit()) fail(file.errorString());
}

void put(DcmItem& item, const DcmTag& tag, const QString& value) {
  item.putAndInsertString(tag, value.toUtf8().constData());
}

DcmItem& addItem(DcmItem& parent, const DcmTag& sequence) {
  constexpr int newItem = -2;
  DcmItem* item = nullptr;
  parent.findOrCreateSequenceItem(sequence, item, newItem);
  return *item;
}

QString replacedUid(const Pseudonyms& pseudonyms, const QString& uid) {
  return uidOf(pseudonyms.digest("uid " + uid));
}

QString randomUid() { return uidOf(QUuid::createUuid().toRfc4122()); }

void markAsDeidentified(DcmDataset& dataset, const QString& pseudonym) {
  put(dataset, DCM_PatientName, pseudonym + '^');
  put(dataset, DCM_PatientID, pseudonym);
  put(dataset, DCM_PatientIdentityRemoved, "YES");
  put(dataset, DCM_DeidentificationMethod, "radask " RADASK_VERSION ", PS3.15 Basic Profile");
  dataset.findAndDeleteElement(DCM_DeidentificationMethodCodeSequence);
  auto& code = addItem(dataset, DCM_DeidentificationMethodCodeSequence);
  put(code, DCM_CodeValue, "113100");
  put(code, DCM_CodingSchemeDesignator, "DCM");
  put(code, DCM_CodeMeaning, "Basic Application Confidentiality Profile");
  put(dataset, DCM_LongitudinalTemporalInformationModified, "REMOVED");
}

}  // namespace radask::dicom
