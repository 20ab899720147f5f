#include "app/imaging/dicom/header.h"

#include <opencv2/core.hpp>

#include <QByteArrayList>

#include "app/imaging/dicom/character_set.h"
#include "app/imaging/orientation.h"

namespace radask::dicom {
namespace {

QDate readDate(Attributes top, const DcmTagKey& tag) {
  const int digits = top.text(tag).replace('.', "").toInt();  // ACR-NEMA wrote dots
  return {digits / 10000, digits / 100 % 100, digits % 100};
}

bool isPositivePair(const std::vector<double>& values) {
  return values.size() >= 2 && values[0] > 0 && values[1] > 0;
}

std::optional<PixelSpacing> readSpacing(const FrameAttributes& attributes) {
  auto spacing = attributes.numbers(DCM_PixelMeasuresSequence, DCM_PixelSpacing);
  if (!isPositivePair(spacing)) {
    spacing = attributes.numbers(DCM_FramePixelDataPropertiesSequence, DCM_ImagerPixelSpacing);
  }
  if (!isPositivePair(spacing)) return {};
  return PixelSpacing{.betweenRowsMm = spacing[0], .betweenColumnsMm = spacing[1]};
}

/// None unless the two directions span a plane.
std::optional<Orientation> spanning(const PatientVector& rightward, const PatientVector& downward) {
  const Orientation orientation{cv::normalize(rightward), cv::normalize(downward)};
  return cv::norm(orientation.normal()) > 0.5 ? std::optional(orientation) : std::nullopt;
}

std::optional<Orientation> readCosines(const FrameAttributes& attributes) {
  const auto cosines = attributes.numbers(DCM_PlaneOrientationSequence, DCM_ImageOrientationPatient);
  if (cosines.size() != 6) return {};
  return spanning(PatientVector(cosines.data()), PatientVector(&cosines[3]));
}

std::optional<Orientation> readLetters(const FrameAttributes& attributes) {
  const auto holder = attributes.holding(DCM_PatientOrientationInFrameSequence, DCM_PatientOrientation);
  const auto letters = QString::fromLatin1(holder.text(DCM_PatientOrientation));
  const auto rightward = directionOf(letters.section('\\', 0, 0));
  const auto downward = directionOf(letters.section('\\', 1, 1));
  return rightward && downward ? spanning(*rightward, *downward) : std::nullopt;
}

View readView(Attributes top) {
  static const QByteArrayList lateral{"LL", "RL", "LAT", "LATERAL"};
  if (top.text(DCM_Modality) == "MG") return View::Mammogram;
  return lateral.contains(top.text(DCM_ViewPosition)) ? View::Lateral : View::Unspecified;
}

QString complexComponent(const QByteArrayList& imageType) {
  const auto kinds = imageType.mid(2);
  if (kinds.contains("P") || kinds.contains("PHASE")) return "phase";
  if (kinds.contains("R") || kinds.contains("REAL")) return "real";
  if (kinds.contains("I") || kinds.contains("IMAGINARY")) return "imaginary";
  return {};
}

QStringList referencedFiles(Attributes top) {
  QStringList files;
  for (int index = 0; const auto record = top.item(DCM_DirectoryRecordSequence, index); ++index) {
    const auto file = record.text(DCM_ReferencedFileID).replace('\\', '/');
    if (!file.isEmpty()) files << QString::fromLatin1(file);
  }
  return files;
}

}  // namespace

ImageInfo readInfo(Attributes top) {
  const auto characterSet = top.text(DCM_SpecificCharacterSet);
  const auto text = [&](const DcmTagKey& tag) { return decodedText(top, tag, characterSet); };
  auto name = text(DCM_PatientName);
  while (name.endsWith(' ') || name.endsWith('=')) name.chop(1);
  const auto frameTime = top.number(DCM_FrameTime);
  return {.rows = top.integer(DCM_Rows).value_or(0),
          .columns = top.integer(DCM_Columns).value_or(0),
          .frames = std::max(1, top.integer(DCM_NumberOfFrames).value_or(1)),
          .modality = text(DCM_Modality),
          .patientName = name,
          .patientId = text(DCM_PatientID),
          .patientSex = text(DCM_PatientSex),
          .birthDate = readDate(top, DCM_PatientBirthDate),
          .studyUid = text(DCM_StudyInstanceUID),
          .studyDescription = text(DCM_StudyDescription),
          .accessionNumber = text(DCM_AccessionNumber),
          .studyDate = readDate(top, DCM_StudyDate),
          .institution = text(DCM_InstitutionName),
          .seriesUid = text(DCM_SeriesInstanceUID),
          .seriesDescription = text(DCM_SeriesDescription),
          .seriesNumber = top.integer(DCM_SeriesNumber),
          .bodyPart = text(DCM_BodyPartExamined),
          .instanceUid = text(DCM_SOPInstanceUID),
          .instanceNumber = top.integer(DCM_InstanceNumber),
          .frameTimeMs = frameTime > 0 ? frameTime : std::nullopt,
          .isDicom = true,
          .referencedFiles = referencedFiles(top)};
}

Placement readPlacement(const FrameAttributes& attributes) {
  const auto top = attributes.top();
  const auto position = attributes.numbers(DCM_PlanePositionSequence, DCM_ImagePositionPatient);
  const auto imageType = top.text(DCM_ImageType).split('\\');
  return {.positionMm = position.size() == 3 ? std::optional(PatientVector(position.data())) : std::nullopt,
          .orientation = readCosines(attributes),
          .spacing = readSpacing(attributes),
          .localizer = imageType.contains("LOCALIZER"),
          .echo = top.integer(DCM_EchoNumbers),
          .timePoint = top.integer(DCM_TemporalPositionIdentifier),
          .acquisition = top.integer(DCM_AcquisitionNumber),
          .component = top.text(DCM_Modality) == "MR" ? complexComponent(imageType) : QString()};
}

void readGeometry(const FrameAttributes& attributes, Frame& frame) {
  frame.spacing = readSpacing(attributes);
  if (frame.spacing) {
    frame.pixelAspect = frame.spacing->betweenRowsMm / frame.spacing->betweenColumnsMm;
  } else if (const auto ratio = attributes.top().numbers(DCM_PixelAspectRatio); isPositivePair(ratio)) {
    frame.pixelAspect = ratio[0] / ratio[1];
  }
  frame.pixelAspect = std::clamp(frame.pixelAspect, 1e-3, 1e3);
  frame.orientation = readCosines(attributes);
  if (!frame.orientation) frame.orientation = readLetters(attributes);
  frame.view = readView(attributes.top());
}

}  // namespace radask::dicom
