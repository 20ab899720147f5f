#pragma once

#include "app/imaging/image_file.h"

namespace radask::dicom {

/// The preamble and "DICM".
inline constexpr qsizetype signatureLength = 132;

/// Knows a bare data set, with no preamble, by its first tag.
bool looksLikeDicom(QByteArrayView start);

std::shared_ptr<const ImageFile> open(const QString& path);

}  // namespace radask::dicom
