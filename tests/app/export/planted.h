#pragma once

#include <QDirIterator>

#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {

/// Each occurs in `plantedCt`, or in the folders and notes that tests make beside it.
inline const QByteArrayList plantedWords{"Quixley",    "Zebulon",   "KX4471902", "AC88213377", "Vorbeck",
                                         "Yarrowgate", "Nestleroy", "Privatov",  "19610317",   "20190523",
                                         "1961-03-17", "7319004",   "Folderman", "Otherid",    "Codeman",
                                         "Overlander", "Maker"};

/// A CT slice of 32 by 32 pixels, whose header names its patient in many places. Seeds give different pixels.
inline SyntheticDicom plantedCt(int seed, const Attributes& changes = {}) {
  auto slice =
      ctSlice(seed, {{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.2"},
                     {"SOPInstanceUID", "1.2.826.7319004.3." + QByteArray::number(seed)},
                     {"StudyInstanceUID", "1.2.826.7319004.1"},
                     {"SeriesInstanceUID", "1.2.826.7319004.2"},
                     {"FrameOfReferenceUID", "1.2.826.7319004.4"},
                     {"PatientName", "Quixley^Zebulon"},
                     {"PatientID", "KX4471902"},
                     {"PatientBirthDate", "19610317"},
                     {"StudyDate", "20190523"},
                     {"AccessionNumber", "AC88213377"},
                     {"ReferringPhysicianName", "Vorbeck^Ida"},
                     {"InstitutionName", "Yarrowgate Clinic"},
                     {"StudyDescription", "Quixley follow-up"},
                     {"Manufacturer", "ACME"},
                     {"ManufacturerModelName", "Zebulon's own"},
                     {"BodyPartExamined", "QUIXLEY"},
                     {"OtherPatientIDsSequence[0].PatientID", "Otherid55"},
                     {"ProcedureCodeSequence[0].CodeMeaning", "Codeman"},
                     {"ProcedureCodeSequence[0].EquivalentCodeSequence[0].PersonName", "Nestleroy^Al"},
                     {"ReferencedImageSequence[0].ReferencedSOPInstanceUID", "1.2.826.7319004.3.1"},
                     {"(0009,0010)", "Maker"},
                     {"(0009,1001)", QByteArray("Privatov").toHex('|')},
                     {"(6000,4000)", "Overlander"},
                     {"Rows", "32"},
                     {"Columns", "32"}});
  slice.attributes.insert(changes);
  slice.samples.resize(32UL * 32);
  for (int at = 0; at < 32 * 32; ++at) slice.samples[at] = (at % 32 * 7 + at / 32 * (seed + 2)) % 251;
  return slice;
}

/// The planted words in `bytes`, whatever their case.
inline QByteArrayList leaksIn(const QByteArray& bytes) {
  auto leaks = plantedWords;
  leaks.removeIf(
      [lower = bytes.toLower()](const QByteArray& word) { return !lower.contains(word.toLower()); });
  return leaks;
}

/// In the names and bytes of all files under a folder.
inline QByteArrayList leaksUnder(const QString& folder) {
  QByteArrayList leaks;
  for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); walk.hasNext();) {
    const auto name = QDir(folder).relativeFilePath(walk.next()).toUtf8();
    for (const auto& word : leaksIn(name + contentsOf(walk.filePath()))) leaks << word + " in " + name;
  }
  return leaks;
}

}  // namespace radask::test
