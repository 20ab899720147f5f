#include "app/export/dicom/secondary_capture.h"

#include <dcmtk/config/osconfig.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcuid.h>

#include <QFileInfo>

#include "app/export/dicom/dicom_writing.h"
#include "app/export/figure/case_figures.h"
#include "app/format.h"
#include "app/imaging/dicom/character_set.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/imaging/image_file.h"
#include "app/privacy/pseudonyms.h"
#include "inference/error.h"

namespace radask {
namespace {

using namespace dicom;

/// Every capture has these, if only empty.
const std::array patientAndStudy{DCM_PatientName, DCM_PatientID,       DCM_PatientBirthDate,
                                 DCM_PatientSex,  DCM_StudyDate,       DCM_StudyTime,
                                 DCM_StudyID,     DCM_AccessionNumber, DCM_ReferringPhysicianName};

/// Null unless the picture came from a DICOM file that is still as it was.
std::unique_ptr<DcmFileFormat> sourceOf(const PictureName& picture) {
  try {
    return openUnchanged(picture)->info().isDicom ? loadFile(picture.path) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

void putPixels(DcmDataset& capture, const QImage& drawn) {
  const auto image = drawn.convertToFormat(QImage::Format_RGB888);
  std::vector<Uint8> pixels;
  for (int row = 0; row < image.height(); ++row)
    std::copy_n(image.constScanLine(row), 3 * image.width(), std::back_inserter(pixels));
  for (const auto& [tag, value] : {std::pair(DCM_Rows, image.height()),
                                   {DCM_Columns, image.width()},
                                   {DCM_SamplesPerPixel, 3},
                                   {DCM_PlanarConfiguration, 0},
                                   {DCM_BitsAllocated, 8},
                                   {DCM_BitsStored, 8},
                                   {DCM_HighBit, 7},
                                   {DCM_PixelRepresentation, 0}})
    put(capture, tag, QString::number(value));
  put(capture, DCM_PhotometricInterpretation, "RGB");
  capture.putAndInsertUint8Array(DCM_PixelData, pixels.data(), pixels.size());
}

/// All but whose it is.
void describe(DcmDataset& capture, const Figure& figure, const QString& seriesUid) {
  configureToolkit();
  for (const auto& tag : patientAndStudy) capture.insertEmptyElement(tag);
  const std::map<DcmTagKey, QString> attributes{{DCM_SOPClassUID, UID_SecondaryCaptureImageStorage},
                                                {DCM_SOPInstanceUID, randomUid()},
                                                {DCM_SeriesInstanceUID, seriesUid},
                                                {DCM_SeriesNumber, "9900"},
                                                {DCM_SeriesDescription, "radask result - RESEARCH USE ONLY"},
                                                {DCM_InstanceNumber, "1"},
                                                {DCM_Modality, "OT"},
                                                {DCM_ImageType, R"(DERIVED\SECONDARY)"},
                                                {DCM_ConversionType, "WSD"},
                                                {DCM_ContentQualification, "RESEARCH"},
                                                {DCM_Manufacturer, "radask"},
                                                {DCM_SoftwareVersions, RADASK_VERSION},
                                                {DCM_PatientOrientation, ""},
                                                {DCM_Laterality, ""}};
  for (const auto& [tag, value] : attributes) put(capture, tag, value);
  putPixels(capture, draw(figure, Medium::Screen));
}

void referTo(DcmDataset& capture, Attributes source, const QString& instanceUid, const PictureName& picture) {
  const auto sopClass = source.text(DCM_SOPClassUID);
  if (!source.has(DCM_SOPInstanceUID) || dcmFindNameOfUID(sopClass.constData()) == nullptr) return;
  auto& reference = addItem(capture, DCM_SourceImageSequence);
  put(reference, DCM_ReferencedSOPClassUID, sopClass);
  put(reference, DCM_ReferencedSOPInstanceUID, instanceUid);
  if (source.integer(DCM_NumberOfFrames) > 1 && picture.reformat.isEmpty())
    put(reference, DCM_ReferencedFrameNumber, QString::number(picture.frame));
}

void writeWithIdentity(const Figure& figure, const QString& path) {
  const PictureName& picture = figure.subject.picture;
  const auto file = sourceOf(picture);
  const Attributes source(file ? file->getDataset() : nullptr);
  if (!source.has(DCM_StudyInstanceUID)) {
    throw Error("There is no study to file this with: {} names none, or is gone or has changed.",
                picture.path);
  }
  DcmDataset capture;
  describe(capture, figure, randomUid());
  const auto copy = [&](const DcmTagKey& tag) {
    if (source.has(tag)) put(capture, tag, decodedText(source, tag, source.text(DCM_SpecificCharacterSet)));
  };
  std::ranges::for_each(patientAndStudy, copy);
  std::ranges::for_each(std::array{DCM_StudyInstanceUID, DCM_IssuerOfPatientID, DCM_StudyDescription}, copy);
  referTo(capture, source, source.text(DCM_SOPInstanceUID), picture);
  const auto now = QDateTime::currentDateTime();
  for (const auto& tag : {DCM_SeriesDate, DCM_ContentDate}) put(capture, tag, now.toString("yyyyMMdd"));
  for (const auto& tag : {DCM_SeriesTime, DCM_ContentTime}) put(capture, tag, now.toString("HHmmss"));
  if (!figure.subject.candidates.empty())
    put(capture, DCM_ImageComments,
        (figure.subject.question + ' ' + figure.answerText()).simplified().left(2000));
  saveFile(capture, path);
}

}  // namespace

void writeCapture(const Figure& figure, const PictureName& source, const Pseudonyms& pseudonyms,
                  const QString& batch, const QString& path) {
  const auto file = sourceOf(source);
  const Attributes original(file ? file->getDataset() : nullptr);
  const QString study =
      original.has(DCM_StudyInstanceUID) ? original.text(DCM_StudyInstanceUID) : source.path;
  DcmDataset capture;
  describe(capture, figure, replacedUid(pseudonyms, batch + study));
  put(capture, DCM_StudyInstanceUID, replacedUid(pseudonyms, study));
  referTo(capture, original, replacedUid(pseudonyms, original.text(DCM_SOPInstanceUID)), source);
  const auto& patient = figure.subject.patient;
  markAsDeidentified(capture, patient.isEmpty() ? pseudonyms.patient(study) : patient);
  put(capture, DCM_BurnedInAnnotation, "NO");  // which is about text that identifies
  saveFile(capture, path);
}

void exportCapture(Workspace& workspace, const Figure& figure, Identity identity, const QString& path) {
  if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(figure.subject.picture.path))
    throw Error("The capture would replace its own source, {}. Name a new file.", path);
  if (identity == Identity::Kept) return writeWithIdentity(figure, path);
  writeCapture(deidentified(workspace, figure), figure.subject.picture, Pseudonyms(workspace), randomUid(),
               path);
}

}  // namespace radask
