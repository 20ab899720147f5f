#pragma once

#include <dcmtk/dcmdata/dcxfer.h>

#include "app/imaging/dicom/pixel_format.h"

namespace radask::dicom {

enum class Codec { Uncompressed, Rle, Jpeg, Jpeg2000 };

/// The codec of an encapsulated transfer syntax. Throws a Refusal that names any other syntax.
Codec codecOf(E_TransferSyntax syntax);

/// Whether a fragment opens a JPEG, JPEG-LS or JPEG 2000 stream.
bool startsCodestream(QByteArrayView fragment);

/// Decodes one frame. Safe to call from several threads.
Samples decompress(Codec codec, QByteArray stream, const PixelFormat& format);

}  // namespace radask::dicom
