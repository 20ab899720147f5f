#pragma once

#include "app/imaging/dicom/pixel_format.h"

namespace radask::dicom {

/// A bare codestream, or one in the JP2 boxes that DICOM forbids and some scanners write.
bool looksLikeJpeg2000(QByteArrayView start);

/// Decodes JPEG 2000 and HTJ2K, which DCMTK cannot.
Samples decodeJpeg2000(const QByteArray& stream, const PixelFormat& format);

}  // namespace radask::dicom
