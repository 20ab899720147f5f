#pragma once

#include <cstdint>
#include <optional>

#include <QDate>
#include <QStringList>

#include "app/imaging/frame.h"

namespace radask {

/// What a file's header says. Whatever it does not say is empty.
struct ImageInfo {
  int rows = 0;
  int columns = 0;
  int frames = 1;
  QString modality;

  QString patientName;  // as DICOM spells it: "Family^Given"
  QString patientId;
  QString patientSex;
  QDate birthDate;

  QString studyUid;
  QString studyDescription;
  QString accessionNumber;
  QDate studyDate;
  QString institution;

  QString seriesUid;
  QString seriesDescription;
  std::optional<int> seriesNumber;
  QString bodyPart;

  QString instanceUid;
  std::optional<int> instanceNumber;
  std::optional<double> frameTimeMs;  // for cine

  bool isDicom = false;
  QStringList referencedFiles;  // of a DICOMDIR, relative to its folder

  bool operator==(const ImageInfo&) const = default;
};

/// Where and when a frame was taken: enough to put it in a stack without decoding it.
struct Placement {
  std::optional<PatientVector> positionMm;  // of the first stored pixel's centre
  std::optional<Orientation> orientation;   // from direction cosines only
  std::optional<PixelSpacing> spacing;
  bool localizer = false;
  std::optional<int> echo;
  std::optional<int> timePoint;
  std::optional<int> acquisition;
  QString component;  // "phase", "real" or "imaginary" for the parts of an MR image other than its magnitude

  bool operator==(const Placement&) const = default;
};

/// All that indexing needs of a file.
struct ImageHeader {
  ImageInfo info;
  Placement placement;  // of the first frame
  std::int64_t fingerprint = 0;
};

/// One line of a DICOM file's attribute list.
struct Tag {
  int depth = 0;   // 0 at the top level; sequences and their items each add 1
  QString number;  // "(0010,0010)"
  QString name;
  QString vr;
  QString value;
  bool identifying = false;  // a person's name, or an attribute of the patient
};

/// "Family^Given^Middle" as people write it: "Family, Given Middle".
QString readableName(const QString& dicomName);

}  // namespace radask
