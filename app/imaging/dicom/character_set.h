#pragma once

#include <QString>

#include "app/imaging/dicom/attributes.h"

namespace radask::dicom {

/// An attribute's text, decoded by `characterSet`, a value of Specific Character Set.
/// Text that is not valid in its declared set is read as Latin-1, which loses no byte.
QString decodedText(Attributes attributes, const DcmTagKey& tag, const QByteArray& characterSet);

}  // namespace radask::dicom
