#pragma once

#include <vector>

#include <QMap>
#include <QString>

namespace radask::test {

/// Values by DCMTK path, such as "Rows" or "VOILUTSequence[0].LUTData", with "|" between values.
using Attributes = QMap<QByteArray, QByteArray>;

/// A small DICOM file: by default one row of unsigned 16-bit grey.
struct SyntheticDicom {
  Attributes attributes;
  std::vector<int> samples{0, 1, 2, 3};       // packed as BitsAllocated says; none leaves out the pixel data
  QByteArray syntax = "1.2.840.10008.1.2.1";  // DCMTK compresses the samples, unless there are fragments
  QList<QByteArray> fragments;                // encapsulated as they are, the offset table first
  bool withPreamble = true;

  /// Returns `path`.
  QString write(const QString& path) const;
};

/// An axial CT slice of 2 x 2 pixels at height `z`, with some attributes changed.
SyntheticDicom ctSlice(double z, const Attributes& changes = {});

}  // namespace radask::test
