#pragma once

#include <dcmtk/config/osconfig.h>
#include <dcmtk/dcmdata/dcfilefo.h>

#include <QString>

namespace radask {
class Pseudonyms;
}  // namespace radask

namespace radask::dicom {

/// Large values stay on disk.
std::unique_ptr<DcmFileFormat> loadFile(const QString& path);

/// In Explicit VR Little Endian, under a new preamble and meta header. Replaces the file in one step.
void saveFile(DcmDataset& dataset, const QString& path);

/// In UTF-8, which every data set written here declares.
void put(DcmItem& item, const DcmTag& tag, const QString& value);

/// Appends an item to a sequence, which is made if need be.
DcmItem& addItem(DcmItem& parent, const DcmTag& sequence);

/// The same for the same text in every export of a workspace.
QString replacedUid(const Pseudonyms& pseudonyms, const QString& uid);
QString randomUid();

/// Names the patient by `pseudonym`, and says how the identity was removed.
void markAsDeidentified(DcmDataset& dataset, const QString& pseudonym);

}  // namespace radask::dicom
